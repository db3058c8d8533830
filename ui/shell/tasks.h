#pragma once

#include "core/support/progress.h"

#include <QObject>

#include <functional>
#include <list>

class QThread;

namespace sightline {

class Messages;

/// Long work on threads of its own. The status bar shows its progress and can cancel it.
class Tasks : public QObject {
    Q_OBJECT
public:
    using Finish = std::function<void()>;

    struct Task {
        QString title;
        Progress progress;
        QThread* thread = nullptr;
        Finish finish;
    };

    explicit Tasks(Messages& messages) : m_messages(messages) {}
    /// Cancels what is running and waits for it.
    ~Tasks() override;

    /// `work` runs on a worker, so it captures values, such as a copy of the scene. What it returns then runs on the
    /// GUI thread, unless cancelled. What either throws is shown as a message.
    void run(const QString& title, std::function<Finish(Progress&)> work);

    const std::list<Task>& running() const { return m_running; }
    bool idle() const { return m_running.empty(); }
    void cancelLatest();
    void cancelAll();

signals:
    /// A task started or ended.
    void changed();

private:
    Messages& m_messages;
    std::list<Task> m_running;
};

} // namespace sightline
