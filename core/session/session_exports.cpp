#include "core/session/session.h"

#include "core/io/files.h"
#include "core/io/models/glb_writer.h"

namespace sightline {

void Session::exportGlb(const std::filesystem::path& path, NodeId coordinates) {
    const Scene shown = asShown(scene(), m_document.visibility());
    const QString name = toQt(path.filename());
    const auto write = [=, this](Progress& progress) {
        Warnings warnings;
        writeGlb(path, shown, warnings, progress, coordinates);
        return [=, this] {
            host.note(QObject::tr("Exported %1.").arg(name));
            host.warn(warnings);
        };
    };
    host.run(QObject::tr("Exporting %1").arg(name), write, {});
}

} // namespace sightline
