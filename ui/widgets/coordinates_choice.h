#pragma once

#include "core/scene/coordinates.h"
#include "ui/widgets/property_form.h"

#include <QString>

namespace sightline {

/// An export dialog's choice between the world's coordinates and those of each file that was moved in it.
class CoordinatesChoice {
public:
    explicit CoordinatesChoice(const NodeTable& nodes);

    /// Whether there are any besides the world's.
    bool differs() const { return m_nodes.size() > 1; }
    /// Zero for the world.
    NodeId node(size_t choice) const { return m_nodes[choice]; }
    /// What comes of the choice, as a sentence.
    QString summary(size_t choice) const;

    /// Shows only if they differ.
    template <typename Form>
    Property<Form> row(size_t Form::* choice) const {
        return shownIf([shown = differs()](const Form&) { return shown; },
                       formChoice("Coordinates", "A model's own fit the file that it came from", m_titles, choice));
    }

private:
    std::vector<NodeId> m_nodes{0};
    std::vector<std::string> m_titles{"The world's"};
    std::vector<QString> m_names{QString()};
};

} // namespace sightline
