#pragma once

#include "ui/viewport/keymap.h"

#include <QObject>

namespace sightline {

class Actions;
class Viewport;

/// The keymap in use: a built-in one with the user's changes, remembered between runs and applied as it changes.
class KeymapStore : public QObject {
    Q_OBJECT
public:
    KeymapStore(Actions& actions, Viewport& viewport, QObject* parent);

    /// Binds every control and action.
    const Keymap& keymap() const;
    /// Every id in the order of the menus, controls first, and what a user calls one.
    QStringList ids() const;
    QString labelOf(const QString& id) const;

    /// Loads the keymap that was chosen last.
    void apply();
    void choose(const QString& name);
    void rebind(const QString& id, const QStringList& bindings);
    /// Takes back the user's changes to one id, or to all of this keymap.
    void reset(const QString& id = {});

signals:
    void changed();

private:
    Actions& m_actions;
    Viewport& m_viewport;
};

} // namespace sightline
