#include "ui/viewport/keymap.h"

#include <QKeySequence>

#include <algorithm>
#include <array>

namespace sightline {
namespace {

/// In the order of the enumeration.
constexpr std::array<ControlInfo, 16> controlTable{{
    {Control::Turn, "drag.turn", "Look (FPS), Orbit, Pan (2D)"},
    {Control::Pan, "drag.pan", "Pan"},
    {Control::Dolly, "drag.dolly", "Dolly"},
    {Control::Look, "drag.look", "Look and Fly, Rotate (2D)"},
    {Control::BoxSelect, "drag.boxSelect", "Box Select"},
    {Control::Forward, "held.forward", "Forward"},
    {Control::Back, "held.back", "Back"},
    {Control::Left, "held.left", "Left"},
    {Control::Right, "held.right", "Right"},
    {Control::Down, "held.down", "Down"},
    {Control::Up, "held.up", "Up"},
    {Control::RollLeft, "held.rollLeft", "Roll Left"},
    {Control::RollRight, "held.rollRight", "Roll Right"},
    {Control::Jump, "held.jump", "Jump"},
    {Control::Crouch, "held.crouch", "Crouch"},
    {Control::Faster, "held.faster", "Faster"},
}};

Keymap sightlineKeymap() {
    return {"Sightline",
            false,
            {{"drag.turn", {"Left drag"}},
             {"drag.pan", {"Middle drag", "Shift+Left drag"}},
             {"drag.dolly", {"Ctrl+Middle drag"}},
             {"drag.look", {"Right drag"}},
             {"drag.boxSelect", {"Ctrl+Left drag"}},
             {"held.forward", {"W", "Up"}},
             {"held.back", {"S", "Down"}},
             {"held.left", {"A", "Left"}},
             {"held.right", {"D", "Right"}},
             {"held.down", {"Q"}},
             {"held.up", {"E"}},
             {"held.rollLeft", {"Z"}},
             {"held.rollRight", {"X"}},
             {"held.jump", {"Space"}},
             {"held.crouch", {"C"}},
             {"held.faster", {"Shift"}}}};
}

/// `toolKeys` are those for move, rotate and scale.
Keymap foreignKeymap(const QString& name, const QString& toolKeys, const QMap<QString, QStringList>& changes) {
    Keymap keymap{name, true, sightlineKeymap().bindings};
    keymap.bindings.insert({{"drag.boxSelect", {"Left drag", "Ctrl+Left drag"}},
                            {"tool.move", {toolKeys[0]}},
                            {"tool.rotate", {toolKeys[1]}},
                            {"tool.scale", {toolKeys[2]}}});
    keymap.bindings.insert(changes);
    return keymap;
}

} // namespace

std::span<const ControlInfo> allControls() {
    return controlTable;
}

QString dragBinding(Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    const QMap<Qt::MouseButton, QString> names{{Qt::LeftButton, "Left"},
                                               {Qt::MiddleButton, "Middle"},
                                               {Qt::RightButton, "Right"},
                                               {Qt::BackButton, "Back"},
                                               {Qt::ForwardButton, "Forward"}};
    return keyBinding(Qt::Key_A, modifiers).chopped(1) + names.value(button, "Other") + " drag";
}

QString keyBinding(int key, Qt::KeyboardModifiers modifiers) {
    return QKeySequence(QKeyCombination(modifiers, static_cast<Qt::Key>(key))).toString();
}

std::optional<Control> Keymap::controlOf(const QString& binding) const {
    for (const ControlInfo& each : controlTable)
        if (bindings.value(each.id).contains(binding))
            return each.control;
    return std::nullopt;
}

QStringList Keymap::bindingsOf(Control control) const {
    return bindings.value(controlTable[static_cast<size_t>(control)].id);
}

QStringList Keymap::conflictsOf(const QString& id) const {
    const QStringList own = bindings.value(id);
    QStringList others;
    for (const auto& [other, theirs] : bindings.asKeyValueRange()) {
        const bool atOtherTimes = keysNeedLook && isHeldId(id) != isHeldId(other);
        const QStringList& candidates = theirs;
        const auto shared = [&](const QString& binding) { return candidates.contains(binding); };
        if (other != id && !atOtherTimes && std::ranges::any_of(own, shared))
            others << other;
    }
    return others;
}

const std::vector<Keymap>& builtInKeymaps() {
    static const std::vector<Keymap> keymaps{
        sightlineKeymap(),
        foreignKeymap("Blender, Godot", "GRS",
                      {{"drag.turn", {"Middle drag"}},
                       {"drag.pan", {"Shift+Middle drag"}},
                       {"camera.capture", {"Shift+`"}},
                       {"view.frameSelection", {"Num+.", "F"}}}),
        foreignKeymap(
            "Maya", "WER",
            {{"drag.turn", {"Alt+Left drag"}}, {"drag.pan", {"Alt+Middle drag"}}, {"drag.dolly", {"Alt+Right drag"}}}),
        foreignKeymap(
            "Unity, Unreal", "WER",
            {{"drag.turn", {"Alt+Left drag"}}, {"drag.pan", {"Middle drag"}}, {"drag.dolly", {"Alt+Right drag"}}})};
    return keymaps;
}

} // namespace sightline
