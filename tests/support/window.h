#pragma once

#include "core/document/document.h"
#include "tests/support/test.h"
#include "ui/main_window.h"
#include "ui/viewport/viewpoint.h"
#include "ui/viewport/viewport.h"

namespace sightline::test {

/// The real main window, shown, active and at rest, with settings as on a first run unless `keepSettings`.
class TestWindow {
public:
    explicit TestWindow(const Launch& launch = {}, bool keepSettings = false);

    /// Replaces the scene, and shows it through `camera`.
    void show(const Scene& scene, const Camera& camera);
    /// Waits until no task runs and the viewport is at rest.
    void settle() const;
    void trigger(const QString& actionId) const;
    /// Types into the number field with that object name, raising its panel first, and presses Enter.
    void type(const QString& field, const QString& text) const;
    /// Drags in the viewport with real mouse events, in several steps.
    void drag(const QPoint& from, const QPoint& to, Qt::MouseButton button = Qt::LeftButton,
              Qt::KeyboardModifiers modifiers = {}) const;
    /// A move with buttons held, which QTest::mouseMove cannot send.
    void move(const QPointF& to, Qt::MouseButtons buttons, Qt::KeyboardModifiers modifiers = {}) const;
    QString lastMessage() const;

    MainWindow window;
    const Editor& editor = window.editor();
    Document& document = editor.document;
    Viewpoint& viewpoint = editor.viewpoint;
    Viewport& viewport = editor.viewport;
};

} // namespace sightline::test
