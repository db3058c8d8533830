#include "ui/shell/tasks.h"

#include "ui/widgets/messages.h"

#include <QApplication>

#include <algorithm>

namespace sightline {

Tasks::Tasks(Messages& messages) : m_messages(messages) {
    m_finishing.setSingleShot(true);
    connect(&m_finishing, &QTimer::timeout, this, &Tasks::finishNext);
}

Tasks::~Tasks() {
    cancelAll();
    wait();
}

void Tasks::wait() {
    for (const Task& task : m_running)
        task.queue->wait();
}

void Tasks::abandon(const QString& series) {
    for (Task& task : m_running) {
        if (task.series == series) {
            task.abandoned = true;
            task.progress.cancel();
        }
    }
}

void Tasks::run(const QString& title, Work work, const QString& series) {
    const auto earlier = series.isEmpty() ? m_running.end() : std::ranges::find(m_running, series, &Task::series);
    if (earlier != m_running.end())
        abandon(series);
    Task& task = m_running.emplace_back();
    task.title = title;
    task.series = series;
    task.queue = earlier == m_running.end() ? std::make_shared<TaskQueue>() : earlier->queue;
    task.queue->add([this, &task, work = std::move(work)] {
        try {
            task.progress.throwIfCancelled();
            task.finish = work(task.progress);
        } catch (...) {
            task.error = std::current_exception();
        }
        task.ended = true;
        QMetaObject::invokeMethod(this, &Tasks::finishNext, Qt::QueuedConnection);
    });
    emit changed();
}

void Tasks::finishNext() {
    const auto task = std::ranges::find_if(m_running, [](const Task& each) { return each.ended.load(); });
    if (task == m_running.end())
        return;
    if (QApplication::activeModalWidget()) { // The scene must stay the one that the dialog is about.
        m_finishing.start(100);
        return;
    }
    m_finishing.start(0);
    std::list<Task> ended; // Off the list first: finishing may show a dialog or start more work.
    ended.splice(ended.end(), m_running, task);
    if (!task->abandoned) {
        m_messages.attempt([task] {
            if (task->error)
                std::rethrow_exception(task->error);
            task->progress.throwIfCancelled();
            if (task->finish)
                task->finish();
        });
    }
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
