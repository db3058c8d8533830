#pragma once

#include <QColor>
#include <glm/glm.hpp>

#include <array>

class QIcon;

namespace sightline {

/// The one palette that widgets, icons and the viewport take their colours from.
struct Theme {
    bool dark = true;
    QColor window; ///< Bars and the gaps between panels.
    QColor panel;
    QColor field;
    QColor hover;
    QColor border;
    QColor text;
    QColor dimText;
    QColor accent;
    QColor onAccent;
    QColor warning;
    QColor error;
    QColor viewportTop;
    QColor viewportBottom;
    std::array<QColor, 3> axes; ///< X, Y and Z.
};

/// The theme in use. Read it when painting: every widget is repainted when it changes.
const Theme& theme();
void applyTheme(bool dark);

/// Linear light as it is painted, cut off at black and white.
QColor colorOfLinear(const glm::vec3& linear);

/// An SVG of resources/icons, by its name, drawn in the theme's colours at any scale.
QIcon themedIcon(const QString& name);

} // namespace sightline
