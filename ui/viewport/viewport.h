#pragma once

#include "ui/viewport/viewport_layer.h"

#include <QWidget>

namespace sightline {

class Document;
class Messages;
class Viewpoint;
struct Preset;

/// The scene's picture, in one pane or four. Mouse and key events go to this widget.
class Viewport : public QWidget {
    Q_OBJECT
public:
    Viewport(Document& document, Viewpoint& viewpoint, Messages& messages, QWidget* parent = nullptr);
    ~Viewport() override;

    /// Takes ownership.
    void addLayer(ViewportLayer* layer);
    /// For a layer whose state changed. Changes to the document and the viewpoint need no call.
    void redraw();

    PaneView activePane() const;
    /// The scene through a preset, without aids, from the same GPU data. Null while there is no OpenGL.
    QImage snapshot(const Preset& preset, const QSize& pixels);
    /// Whether the camera is still and the exact picture is on screen.
    bool atRest() const;

signals:
    /// What the mouse and keys do right now.
    void hintChanged(const QString& hint);
    void frameDrawn(double milliseconds);

protected:
    bool event(QEvent* event) override;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace sightline
