#pragma once

#include <QMap>
#include <QStringList>

#include <optional>
#include <span>

namespace sightline {

/// What the viewport itself does with a drag or a held key.
enum class Control {
    Turn, ///< Looks, orbits or pans, as suits the mode.
    Pan,
    Dolly,
    Look,
    BoxSelect,
    Forward,
    Back,
    Left,
    Right,
    Down,
    Up,
    RollLeft,
    RollRight,
    Jump,
    Crouch,
    Faster,
};

struct ControlInfo {
    Control control;
    const char* id;
    const char* label;
};

std::span<const ControlInfo> allControls();

/// Any other id is an action's.
inline bool isDragId(const QString& id) {
    return id.startsWith("drag.");
}
inline bool isHeldId(const QString& id) {
    return id.startsWith("held.");
}

/// Bindings are text, as shown and as stored: a drag ("Shift+Left drag"), the place of a held key ("W"), or an
/// action's shortcut ("Ctrl+Z").
QString dragBinding(Qt::MouseButton button, Qt::KeyboardModifiers modifiers);
QString keyBinding(int key, Qt::KeyboardModifiers modifiers = {});

struct Keymap {
    QString name;
    /// Whether keys move the camera only while it looks around, so that letters are free for tools.
    bool keysNeedLook = false;
    QMap<QString, QStringList> bindings; ///< By the id of a control or an action.

    std::optional<Control> controlOf(const QString& binding) const;
    QStringList bindingsOf(Control control) const;
    /// The other ids that one of this one's bindings also sets off.
    QStringList conflictsOf(const QString& id) const;
};

/// Sightline's own comes first. They bind every control, but only those actions that they change.
const std::vector<Keymap>& builtInKeymaps();

} // namespace sightline
