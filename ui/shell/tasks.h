#pragma once

#include "core/support/progress.h"
#include "core/support/task_queue.h"

#include <QObject>
#include <QTimer>

#include <functional>
#include <list>
#include <memory>

namespace sightline {

class Messages;

/// Long work, away from the GUI thread. The status bar shows its progress and can cancel it.
class Tasks : public QObject {
    Q_OBJECT
public:
    using Finish = std::function<void()>;
    using Work = std::function<Finish(Progress&)>;

    struct Task {
        QString title;
        QString series;
        Progress progress;
        bool abandoned = false;
        std::atomic<bool> ended = false; ///< Until then, the next two are the worker's.
        Finish finish;
        std::exception_ptr error;
        std::shared_ptr<TaskQueue> queue;
    };

    explicit Tasks(Messages& messages);
    /// Cancels what is running and waits for it.
    ~Tasks() override;

    /// `work` runs on a worker, so it captures values, such as a copy of the scene. What it returns then runs on the
    /// GUI thread, unless cancelled. What either throws is shown as a message.
    /// A task of a named `series` outdates the earlier ones, as in reading the photo on show. It abandons them, and
    /// starts when the one under way has stopped, so that they never pile up.
    void run(const QString& title, Work work, const QString& series = {});
    /// Cancels the tasks of that series, and shows nothing of how they end.
    void abandon(const QString& series);

    const std::list<Task>& running() const { return m_running; }
    bool idle() const { return m_running.empty(); }
    void cancelLatest();
    void cancelAll();
    /// Until no worker is at work.
    void wait();

signals:
    /// A task started or ended.
    void changed();

private:
    void finishNext();

    Messages& m_messages;
    std::list<Task> m_running;
    QTimer m_finishing;
};

} // namespace sightline
