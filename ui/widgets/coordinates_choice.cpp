#include "ui/widgets/coordinates_choice.h"

#include <set>

namespace sightline {

CoordinatesChoice::CoordinatesChoice(const NodeTable& nodes) {
    std::set<std::string> taken;
    for (const NodeId id : movedFilesOf(nodes)) {
        const std::string name = coordinatesName(nodes[id]);
        const std::string unique = taken.insert(name).second ? name : name + " (" + std::to_string(id) + ")";
        m_nodes.push_back(id);
        m_titles.push_back("Those of " + unique);
        m_names.push_back(QString::fromStdString(unique));
    }
}

QString CoordinatesChoice::summary(size_t choice) const {
    if (choice > 0)
        return QObject::tr("In the coordinates of “%1”, to fit its own file.").arg(m_names[choice]);
    return differs() ? QObject::tr("In the world's coordinates. “%1” was moved, so its own file will not fit.")
                           .arg(m_names[1])
                     : QObject::tr("World coordinates are kept.");
}

} // namespace sightline
