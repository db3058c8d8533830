#pragma once

#include "core/scene/preset.h"
#include "core/support/task_queue.h"

#include <QDateTime>
#include <QLockFile>
#include <QObject>
#include <QTimer>

#include <atomic>
#include <functional>

namespace sightline {

class Document;

/// Unsaved work that a process left when it died. While this lives, no other window finds it.
struct Abandoned {
    std::filesystem::path file;     ///< A scene file.
    std::filesystem::path original; ///< The scene file that it is a later state of; empty if there was none.
    QDateTime savedAt;
    std::shared_ptr<QLockFile> lock;

    void discard() const;
};

/// Newest first. What running windows keep in the folder is left out.
std::vector<Abandoned> findAbandoned(const std::filesystem::path& folder);

/// Keeps a copy of a document's unsaved work in a folder, written by a worker. The copy goes when the
/// document is saved, and when this is destroyed: only a crash or abandon() leaves it.
class Autosave : public QObject {
    Q_OBJECT
public:
    static constexpr std::chrono::seconds usualDelay{10};

    struct Context {
        Preset view;
        std::filesystem::path original;
    };

    /// The copy is written `delay` after the first change that it lacks, however many more follow.
    Autosave(const Document& document, const std::filesystem::path& folder, std::function<Context()> context,
             std::chrono::milliseconds delay, QObject* parent = nullptr);
    ~Autosave() override;

    /// For a document that was just recovered from `abandoned`: that becomes its copy, so there is never none.
    void takeOver(const Abandoned& abandoned);
    /// Writes now what the copy lacks, and waits for that.
    void flush();
    /// The same, and leaves the copy for the next run to find.
    void abandon();

signals:
    void written();
    /// Once, until a copy has been written again.
    void failed(const QString& reason);

private:
    void schedule();
    void write();
    void claim();

    const Document& m_document;
    std::filesystem::path m_file;
    std::function<Context()> m_context;
    QTimer m_timer;
    QLockFile m_lock; ///< This and the next are the worker's.
    bool m_failing = false;
    bool m_hasCopy = false;
    std::atomic<uint64_t> m_newestWrite = 0; ///< On a slow disk, those that still wait behind it are skipped.
    TaskQueue m_worker;                      ///< Writing and removing keep their order.
};

} // namespace sightline
