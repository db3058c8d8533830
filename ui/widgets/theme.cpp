#include "ui/widgets/theme.h"

#include "core/scene/material.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QProxyStyle>
#include <QSvgRenderer>

namespace sightline {
namespace {

Theme themeFor(bool dark) {
    if (dark)
        return {.dark = true,
                .window = 0x18191c,
                .panel = 0x232529,
                .field = 0x31343a,
                .hover = 0x3d4148,
                .border = 0x41454d,
                .text = 0xdfe1e5,
                .dimText = 0x989da7,
                .accent = 0x4c8dff,
                .onAccent = 0xffffff,
                .warning = 0xf0b44c,
                .error = 0xf2706b,
                .viewportTop = 0x4a4f59,
                .viewportBottom = 0x26292e,
                .axes = {0xf0605d, 0x7cc752, 0x549bf5}};
    return {.dark = false,
            .window = 0xdcdee2,
            .panel = 0xf3f4f6,
            .field = 0xe3e5e9,
            .hover = 0xd3d6dc,
            .border = 0xbfc3ca,
            .text = 0x1f2228,
            .dimText = 0x5f6570,
            .accent = 0x2468e0,
            .onAccent = 0xffffff,
            .warning = 0xa86800,
            .error = 0xc9302c,
            .viewportTop = 0xeef1f5,
            .viewportBottom = 0xc3c8d0,
            .axes = {0xd93b38, 0x4a9c22, 0x2f78dc}};
}

Theme& activeTheme() {
    static Theme active = themeFor(true);
    return active;
}

QByteArray resourceBytes(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QColor blended(const QColor& from, const QColor& to, float amount) {
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), amount), std::lerp(from.greenF(), to.greenF(), amount),
                            std::lerp(from.blueF(), to.blueF(), amount));
}

QColor disabledColor(const Theme& colors) {
    return blended(colors.panel, colors.dimText, 0.55F);
}

QColor selectedColor(const Theme& colors) {
    return blended(colors.panel, colors.accent, colors.dark ? 0.36F : 0.22F);
}

QPalette paletteOf(const Theme& colors) {
    QPalette palette(colors.text, colors.field, colors.hover, colors.window, colors.border, colors.text,
                     colors.onAccent, colors.panel, colors.panel);
    palette.setColor(QPalette::Highlight, selectedColor(colors));
    palette.setColor(QPalette::HighlightedText, colors.text);
    palette.setColor(QPalette::PlaceholderText, colors.dimText);
    palette.setColor(QPalette::Link, colors.accent);
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, disabledColor(colors));
    return palette;
}

QString styleSheetOf(const Theme& colors) {
    QString sheet = resourceBytes(":/theme/style.qss");
    for (const auto& [name, color] : {std::pair{"@window", colors.window},
                                      {"@panel", colors.panel},
                                      {"@field", colors.field},
                                      {"@hover", colors.hover},
                                      {"@border", colors.border},
                                      {"@text", colors.text},
                                      {"@dim", colors.dimText},
                                      {"@accent", colors.accent},
                                      {"@onAccent", colors.onAccent},
                                      {"@selected", selectedColor(colors)},
                                      {"@disabled", disabledColor(colors)}})
        sheet.replace(name, color.name());
    return sheet;
}

/// Fusion, without the desktop's own icons and habits.
class PlainStyle : public QProxyStyle {
public:
    PlainStyle() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        // Alt belongs to navigation in some keymaps, so it must not move the focus to the menu bar.
        const bool off = hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_MenuBar_AltKeyNavigation ||
                         hint == SH_UnderlineShortcut || hint == SH_ComboBox_Popup || hint == SH_EtchDisabledText;
        return off ? 0 : QProxyStyle::styleHint(hint, option, widget, data);
    }
};

class ThemedIconEngine : public QIconEngine {
public:
    explicit ThemedIconEngine(QString name) : m_name(std::move(name)) {}

    QIconEngine* clone() const override { return new ThemedIconEngine(m_name); }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QString color = (mode == QIcon::Disabled ? disabledColor(theme()) : theme().text).name();
        const int side = std::min(size.width(), size.height());
        const QString key = m_name + color + QString::number(side);
        QPixmap result;
        if (side > 0 && !QPixmapCache::find(key, &result)) {
            result = QPixmap(side, side);
            result.fill(Qt::transparent);
            QPainter painter(&result);
            QSvgRenderer(resourceBytes(":/icons/" + m_name + ".svg").replace("currentColor", color.toUtf8()))
                .render(&painter);
            painter.end();
            QPixmapCache::insert(key, result);
        }
        return result;
    }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        const int side = std::min(rect.width(), rect.height());
        const QRect square = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {side, side}, rect);
        painter->drawPixmap(square, pixmap(square.size() * painter->device()->devicePixelRatio(), mode, state));
    }

private:
    QString m_name;
};

} // namespace

const Theme& theme() {
    return activeTheme();
}

void applyTheme(bool dark) {
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle(new PlainStyle);
        QFont font = QApplication::font();
        font.setFamilies({"Inter", font.family()});
        font.setPixelSize(12);
        QApplication::setFont(font);
    } else if (dark == theme().dark) {
        return;
    }
    activeTheme() = themeFor(dark);
    QApplication::setPalette(paletteOf(theme()));
    qApp->setStyleSheet(styleSheetOf(theme()));
}

QColor colorOfLinear(const glm::vec3& linear) {
    const glm::vec3 color = glm::clamp(linear, 0.0F, 1.0F);
    return QColor::fromRgbF(linearToSrgb(color.r), linearToSrgb(color.g), linearToSrgb(color.b));
}

QIcon themedIcon(const QString& name) {
    return QIcon(new ThemedIconEngine(name));
}

} // namespace sightline
