#include "ui/presets/photo_overlay.h"

#include "core/document/document.h"
#include "core/io/image_codec.h"
#include "ui/shell/editor.h"
#include "ui/shell/tasks.h"
#include "ui/viewport/viewpoint.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/form_rows.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QSlider>

namespace sightline {
namespace {

/// No larger than a screen needs.
QImage readPhoto(const std::filesystem::path& path) {
    const auto image = readImage(path);
    const QImage whole(image->rgba.data(), image->size.x, image->size.y, QImage::Format_RGBA8888);
    return whole.scaled(whole.size().boundedTo({3840, 3840}), Qt::KeepAspectRatio, Qt::SmoothTransformation)
        .convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

class PhotoLayer : public ViewportLayer {
public:
    PhotoLayer(const Editor& editor, QSlider& opacity) : m_editor(editor), m_opacity(opacity) {
        connect(&editor.viewpoint, &Viewpoint::changed, this, &PhotoLayer::follow);
        connect(&opacity, &QSlider::valueChanged, &editor.viewport, &Viewport::redraw);
    }

    void paint(QPainter& painter, const PaneView& pane) override {
        if (m_photo.isNull() || !pane.active)
            return;
        // The vertical angle is what a camera keeps, so the photo is as high as the frame.
        const double width = pane.frameSize.y * m_photo.width() / m_photo.height();
        const QRectF frame(pane.frameCorner.x + (pane.frameSize.x - width) / 2, pane.frameCorner.y, width,
                           pane.frameSize.y);
        const QSize pixels = (frame.size() * painter.device()->devicePixelRatio()).toSize();
        if (m_fitted.size() != pixels)
            m_fitted = m_photo.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        painter.setOpacity(m_opacity.value() / 100.0);
        painter.drawImage(frame, m_fitted);
        painter.setOpacity(1);
    }

private:
    void follow() {
        const PresetId id = m_editor.viewpoint.lookingThrough();
        const Preset* preset = id == 0 ? nullptr : m_editor.document.scene().cameras.find(id);
        const std::filesystem::path path = preset ? preset->photo : "";
        if (path == m_path)
            return;
        m_path = path;
        show({});
        const QString series = "photo";
        if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) {
            m_editor.tasks.abandon(series);
            return;
        }
        const auto read = [this, path](Progress&) -> Tasks::Finish {
            return [this, photo = readPhoto(path)] { show(photo); };
        };
        m_editor.tasks.run(tr("Reading the photo"), read, series);
    }

    void show(const QImage& photo) {
        m_photo = photo;
        m_fitted = {};
        m_opacity.parentWidget()->setVisible(!photo.isNull());
        m_editor.viewport.redraw();
    }

    Editor m_editor;
    QSlider& m_opacity;
    std::filesystem::path m_path;
    QImage m_photo;
    QImage m_fitted;
};

} // namespace

void addPhotoOverlay(const Editor& editor, QLayout& layout) {
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("photoOpacity");
    slider->setRange(0, 100);
    slider->setValue(50);
    slider->setFocusPolicy(Qt::TabFocus);
    slider->setAccessibleName(QObject::tr("Photo opacity"));
    slider->setToolTip(QObject::tr("How strongly this camera's photo shows over the view"));
    auto* row = new QWidget;
    rowIn(row, {new QLabel(QObject::tr("Photo"))}, -1, {4, 6, 10, 4})->addWidget(slider, 1);
    layout.addWidget(row);
    row->hide();
    editor.viewport.addLayer(new PhotoLayer(editor, *slider));
}

} // namespace sightline
