#pragma once

#include "ui/shell/editor.h"
#include "ui/viewport/viewport_layer.h"

namespace sightline {

/// Draws each light as a small marker that shows its direction and its cone.
class LightLayer : public ViewportLayer {
public:
    explicit LightLayer(const Editor& editor) : m_editor(editor) {}

    void paint(QPainter& painter, const PaneView& pane) override;

private:
    Editor m_editor;
};

} // namespace sightline
