#pragma once

#include "ui/shell/editor.h"
#include "ui/viewport/viewport_layer.h"

#include <vector>

namespace sightline {

/// Gives the distance between two clicked points of the exact geometry.
class MeasureLayer : public ViewportLayer {
public:
    explicit MeasureLayer(const Editor& editor);

    void setActive(bool active);
    /// The distance, with its parts along the axes; empty until there are two points.
    QString readout() const;

    void paint(QPainter& painter, const PaneView& pane) override;
    bool hover(const PaneView& pane, const Pointer& pointer) override;
    void leave() override;
    bool click(const PaneView& pane, const Pointer& pointer) override;
    bool escape() override;
    QString hint() const override;

private:
    struct End {
        glm::dvec3 point{0};
        bool corner = false;

        bool operator==(const End&) const = default;
    };

    std::optional<End> endAt(const PaneView& pane, const Pointer& pointer) const;
    /// The first point, and the second or else the one under the cursor.
    std::optional<std::array<glm::dvec3, 2>> span() const;
    void clear();

    Editor m_editor;
    bool m_active = false;
    std::vector<End> m_ends; ///< Two at most.
    std::optional<End> m_hovered;
};

} // namespace sightline
