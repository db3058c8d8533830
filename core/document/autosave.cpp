#include "core/document/autosave.h"

#include "core/document/document.h"
#include "core/io/files.h"
#include "core/io/scene_file.h"
#include "core/support/text.h"

#include <QDir>
#include <QUndoStack>
#include <QUuid>

#include <utility>

namespace sightline {
namespace {

std::filesystem::path noteBeside(std::filesystem::path copy) {
    return copy.replace_extension(".original");
}

QString lockBeside(std::filesystem::path copy) {
    return toQt(copy.replace_extension(".lock"));
}

/// With whatever a write that was cut short has left.
void removeAutosave(const std::filesystem::path& copy) {
    QDir folder(toQt(copy.parent_path()));
    for (const QString& name : folder.entryList({toQt(copy.filename()) + '*', toQt(noteBeside(copy).filename()) + '*'}))
        folder.remove(name);
}

} // namespace

void Abandoned::discard() const {
    removeAutosave(file);
}

std::vector<Abandoned> findAbandoned(const std::filesystem::path& folder) {
    std::vector<Abandoned> found;
    for (const QFileInfo& info : QDir(toQt(folder)).entryInfoList({"*.sightline"}, QDir::Files, QDir::Time)) {
        const std::filesystem::path file = fromQt(info.absoluteFilePath());
        const auto lock = std::make_shared<QLockFile>(lockBeside(file));
        lock->setStaleLockTime(0); // A lock is stale only when its process is gone.
        if (!lock->tryLock())
            continue;
        QFile note(toQt(noteBeside(file)));
        const QByteArray original = note.open(QIODevice::ReadOnly) ? note.readAll() : QByteArray();
        found.push_back({file, toPath(original.toStdString()), info.lastModified(), lock});
    }
    return found;
}

Autosave::Autosave(const Document& document, const std::filesystem::path& folder, std::function<Context()> context,
                   std::chrono::milliseconds delay, QObject* parent)
    : QObject(parent), m_document(document),
      m_file(folder / (QUuid::createUuid().toString(QUuid::Id128).toStdString() + std::string(sceneExtension))),
      m_context(std::move(context)), m_lock(lockBeside(m_file)) {
    m_timer.setSingleShot(true);
    m_timer.setInterval(delay);
    connect(&m_timer, &QTimer::timeout, this, &Autosave::write);
    connect(&document, &Document::changed, this, &Autosave::schedule);
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, &Autosave::schedule);
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, &Autosave::schedule);
}

Autosave::~Autosave() {
    m_worker.wait();
    if (m_hasCopy && std::uncaught_exceptions() == 0)
        removeAutosave(m_file);
}

void Autosave::schedule() {
    if (m_document.undoStack().isClean()) {
        m_timer.stop();
        if (std::exchange(m_hasCopy, false))
            m_worker.add([this] { removeAutosave(m_file); });
    } else if (!m_timer.isActive()) {
        m_timer.start();
    }
}

void Autosave::claim() {
    QDir().mkpath(toQt(m_file.parent_path()));
    if (!m_lock.isLocked())
        m_lock.tryLock();
}

void Autosave::write() {
    m_hasCopy = true;
    Context context = m_context();
    context.view.hidden = m_document.visibility().hidden;
    m_worker.add([this, scene = m_document.scene(), context, number = ++m_newestWrite] {
        if (number != m_newestWrite)
            return;
        try {
            claim();
            writeFile(noteBeside(m_file), toUtf8(context.original));
            writeSceneFile(m_file, scene, context.view);
            m_failing = false;
            emit written();
        } catch (const std::exception& error) {
            if (!std::exchange(m_failing, true))
                emit failed(QString::fromUtf8(error.what()));
        }
    });
}

void Autosave::flush() {
    if (!m_document.undoStack().isClean())
        write();
    m_timer.stop();
    m_worker.wait();
}

void Autosave::abandon() {
    flush();
    m_hasCopy = false;
}

void Autosave::takeOver(const Abandoned& abandoned) {
    m_hasCopy = true;
    m_worker.add([this, abandoned] {
        claim();
        std::error_code error;
        std::filesystem::rename(abandoned.file, m_file, error);
        if (error)
            return;
        std::filesystem::rename(noteBeside(abandoned.file), noteBeside(m_file), error);
        abandoned.discard();
    });
}

} // namespace sightline
