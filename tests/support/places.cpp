#include "tests/support/places.h"

#include "core/io/files.h"
#include "core/support/text.h"

#include <QCoreApplication>
#include <QProcess>

namespace sightline::test {

std::filesystem::path sourcePath(std::string_view relative) {
    return toPath(SIGHTLINE_SOURCE_DIR) / toPath(relative);
}

std::filesystem::path publicData(std::string_view relative) {
    return (sourcePath("../shared/data") / toPath(relative)).lexically_normal();
}

std::filesystem::path Scratch::path(std::string_view relative) const {
    return relative.empty() ? fromQt(m_folder.path()) : fromQt(m_folder.path()) / toPath(relative);
}

std::filesystem::path Scratch::write(std::string_view relative, std::string_view bytes) const {
    OutputFiles output;
    output.write(path(relative), bytes);
    output.commit();
    return path(relative);
}

QString sightlineProgram() {
    return QCoreApplication::applicationDirPath() + "/sightline";
}

Outcome runSightline(const QStringList& arguments, const QProcessEnvironment& extra) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        environment.remove(name);
    environment.insert(extra);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(sightlineProgram(), arguments);
    const bool ended = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

} // namespace sightline::test
