#include "ui/shell/tasks.h"

#include "ui/widgets/messages.h"

#include <QApplication>
#include <QThread>
#include <QTimer>

namespace sightline {

Tasks::~Tasks() {
    cancelAll();
    for (const Task& task : m_running)
        task.thread->wait();
}

void Tasks::run(const QString& title, std::function<Finish(Progress&)> work) {
    const auto task = m_running.emplace(m_running.end());
    task->title = title;
    task->thread = QThread::create([task, work = std::move(work)] {
        try {
            task->finish = [task, finish = work(task->progress)] {
                task->progress.throwIfCancelled();
                if (finish)
                    finish();
            };
        } catch (...) {
            task->finish = [error = std::current_exception()] { std::rethrow_exception(error); };
        }
    });
    task->thread->setParent(this);
    auto* ending = new QTimer(task->thread);
    ending->setSingleShot(true);
    connect(task->thread, &QThread::finished, ending, qOverload<>(&QTimer::start));
    connect(ending, &QTimer::timeout, this, [this, task, ending] {
        if (QApplication::activeModalWidget()) { // The scene must stay the one that the dialog is about.
            ending->start(100);
            return;
        }
        std::list<Task> ended; // Off the list first: finishing may show a dialog or start more work.
        ended.splice(ended.end(), m_running, task);
        task->thread->wait();
        task->thread->deleteLater();
        m_messages.attempt(task->finish);
        emit changed();
    });
    task->thread->start();
    emit changed();
}

void Tasks::cancelLatest() {
    if (!idle())
        m_running.back().progress.cancel();
}

void Tasks::cancelAll() {
    for (Task& task : m_running)
        task.progress.cancel();
}

} // namespace sightline
