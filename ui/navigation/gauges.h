#pragma once

#include "ui/viewport/viewport_layer.h"

namespace sightline {

class Viewpoint;

/// The longest of 1, 2 or 5 times a power of ten that is no longer than `metres`.
double roundLengthWithin(double metres);

/// What a pane says about its camera: the world's axes, a scale bar when it is orthographic, the pivot of a drag,
/// and a border that shows which pane is active or piloted.
class Gauges : public ViewportLayer {
public:
    explicit Gauges(const Viewpoint& viewpoint) : m_viewpoint(viewpoint) {}

    void paint(QPainter& painter, const PaneView& pane) override;

private:
    const Viewpoint& m_viewpoint;
};

} // namespace sightline
