#include "ui/features/features.h"

#include "core/document/document.h"
#include "core/render/look.h"
#include "ui/actions.h"
#include "ui/editor.h"
#include "ui/messages.h"
#include "ui/theme.h"
#include "ui/viewpoint.h"
#include "ui/viewport/viewport.h"

#include <QPainter>
#include <QTimer>

#include <algorithm>
#include <unordered_set>

namespace sightline {
namespace {

/// Small beside the scene, and smaller still where cameras crowd.
double frustumLength(const std::vector<Preset>& presets, const Box& scene) {
    Box eyes;
    for (const Preset& preset : presets)
        eyes.add(preset.camera.pose().position);
    double length = scene.diagonal() > 0 ? 0.025 * scene.diagonal() : 1;
    if (presets.size() >= 8 && eyes.diagonal() > 0)
        length = std::min(length, 0.2 * eyes.diagonal() / std::sqrt(presets.size()));
    return length;
}

/// A pyramid, or a box if orthographic, with a triangle on the picture's top edge.
void appendFrustum(std::vector<LineVertex>& lines, const Camera& camera, double length, const glm::u8vec4& color) {
    View view = viewOf(camera, camera.size.value_or(defaultPictureSize));
    if (view.orthographic)
        view.focal *= view.size.y / view.focal.y / (0.6 * length);
    const double depth = view.orthographic ? length / 2 : length / std::max(1.0, camera.lens.spread());
    const auto line = [&](const glm::dvec2& from, double fromDepth, const glm::dvec2& to) {
        lines.push_back({view.unproject(from * view.size, fromDepth), color});
        lines.push_back({view.unproject(to * view.size, depth), color});
    };
    const std::array<glm::dvec2, 4> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    for (size_t i = 0; i < corners.size(); ++i) {
        line(corners[i], 0, corners[i]);
        line(corners[i], depth, corners[(i + 1) % corners.size()]);
    }
    line({0.3, 0}, depth, {0.5, -0.3});
    line({0.7, 0}, depth, {0.5, -0.3});
}

class FrustumLayer : public ViewportLayer {
public:
    explicit FrustumLayer(const Editor& editor) : m_editor(editor) {
        connect(&editor.document, &Document::changed, this, [this](const Change& change) {
            if (change.cameras)
                m_lines = {};
        });
        connect(&editor.document, &Document::selectionChanged, this, [this] { m_lines = {}; });
    }

    void setShown(bool shown) {
        m_shown = shown;
        m_editor.viewport.redraw();
    }

    void addTo(Look& look, const PaneView& pane) override {
        if (!m_shown || m_editor.document.scene().cameras.presets().empty())
            return;
        // A frustum that the eye is in would be scribbled over the whole picture.
        if (!m_lines[0])
            measure();
        std::vector<size_t> tooNear;
        for (size_t i = 0; i < m_eyes.size() && tooNear.size() < 64; ++i)
            if (glm::distance(m_eyes[i], pane.view.pose.position) < (pane.view.orthographic ? 1e-6 : 2) * m_length)
                tooNear.push_back(i);
        if (!m_lines[0])
            m_lines[0] = linesWithout({});
        if (!tooNear.empty() && (!m_lines[1] || tooNear != m_leftOut)) {
            m_lines[1] = linesWithout(tooNear);
            m_leftOut = tooNear;
        }
        look.lines.push_back(m_lines[tooNear.empty() ? 0 : 1]);
    }

private:
    void measure() {
        const auto& presets = m_editor.document.scene().cameras.presets();
        m_length = frustumLength(presets, m_editor.document.stage()->bounds);
        m_eyes.clear();
        m_vertices.clear();
        const auto& chosen = m_editor.document.selection().presets;
        const std::unordered_set<PresetId> selected(chosen.begin(), chosen.end());
        for (const Preset& preset : presets) {
            m_eyes.push_back(preset.camera.pose().position);
            const glm::u8vec4 color =
                selected.contains(preset.id) ? glm::u8vec4(255, 158, 51, 255) : glm::u8vec4(96, 160, 255, 255);
            appendFrustum(m_vertices, preset.camera, m_length, color);
        }
    }

    Lines linesWithout(const std::vector<size_t>& leftOut) const {
        const auto each = std::ssize(m_vertices) / std::ssize(m_eyes);
        auto lines = std::make_shared<std::vector<LineVertex>>();
        lines->reserve(m_vertices.size());
        for (ptrdiff_t i = 0; i < std::ssize(m_eyes); ++i)
            if (!std::ranges::binary_search(leftOut, static_cast<size_t>(i)))
                lines->insert(lines->end(), m_vertices.begin() + i * each, m_vertices.begin() + (i + 1) * each);
        return lines;
    }

    Editor m_editor;
    bool m_shown = true;
    double m_length = 1;
    std::vector<glm::dvec3> m_eyes;
    std::vector<LineVertex> m_vertices;
    std::array<Lines, 2> m_lines; ///< All frustums, and all but m_leftOut.
    std::vector<size_t> m_leftOut;
};

/// What the one selected preset sees, live, in a corner of the viewport.
class PresetPreviewLayer : public ViewportLayer {
public:
    explicit PresetPreviewLayer(const Editor& editor) : m_editor(editor) {
        m_soon.setSingleShot(true);
        connect(&m_soon, &QTimer::timeout, this, &PresetPreviewLayer::refresh);
        const auto invalidate = [this] {
            m_stale = true;
            m_soon.start();
        };
        connect(&editor.document, &Document::changed, this, invalidate);
        connect(&editor.document, &Document::selectionChanged, this, invalidate);
        connect(&editor.viewpoint, &Viewpoint::changed, this, [this] {
            if (m_stale && previewed())
                m_soon.start();
        });
    }

    void paint(QPainter& painter, const PaneView& pane) override {
        const Preset* preset = previewed();
        if (!preset || !pane.active || m_picture.isNull() || pane.view.size.x < 420)
            return;
        const QSizeF size = m_picture.deviceIndependentSize();
        const QRectF picture(QPointF(pane.view.size.x - size.width() - 16, pane.view.size.y - size.height() - 44),
                             size);
        const QRectF card = picture.adjusted(-4, -22, 4, 4);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme().window);
        painter.drawRoundedRect(card, 5, 5);
        painter.drawImage(picture, m_picture);
        painter.setPen(theme().text);
        painter.drawText(QRectF(picture.left() + 2, card.top(), picture.width(), 22), Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(QString::fromStdString(preset->name), Qt::ElideRight,
                                                          static_cast<int>(picture.width()) - 4));
    }

private:
    const Preset* previewed() const {
        const auto& chosen = m_editor.document.selection().presets;
        const bool wanted = chosen.size() == 1 && chosen.front() != m_editor.viewpoint.lookingThrough();
        return wanted ? m_editor.document.scene().cameras.find(chosen.front()) : nullptr;
    }

    void refresh() {
        m_picture = {};
        const Preset* preset = previewed();
        if (!preset)
            return;
        const double ratio = m_editor.viewport.devicePixelRatio();
        const glm::ivec2 shape = preset->camera.size.value_or(defaultPictureSize);
        const QSize size = QSize(shape.x, shape.y).scaled(192, 144, Qt::KeepAspectRatio).expandedTo({1, 1});
        m_picture = m_editor.viewport.snapshot(*preset, size * ratio);
        m_picture.setDevicePixelRatio(ratio);
        m_stale = false;
        m_editor.viewport.redraw();
    }

    Editor m_editor;
    QImage m_picture;
    bool m_stale = true;
    QTimer m_soon;
};

void warnOfUndrawnLenses(const Editor& editor) {
    QObject::connect(
        &editor.viewpoint, &Viewpoint::changed, &editor.viewport, [editor, told = std::string()]() mutable {
            const std::string& model = editor.viewpoint.camera().lens.distortion.model;
            if (model.empty() || model == Distortion::radialTangential || std::exchange(told, model) == model)
                return;
            editor.messages.warn(QObject::tr("The lens model %1 is kept for export, but is not applied to the picture.")
                                     .arg(QString::fromStdString(model)));
        });
}

} // namespace

void installSceneCameras(const Editor& editor) {
    auto* frustums = new FrustumLayer(editor);
    editor.viewport.addLayer(frustums);
    editor.viewport.addLayer(new PresetPreviewLayer(editor));
    editor.actions.addPreference({.id = "view.cameras",
                                  .text = QObject::tr("Show Cameras"),
                                  .tip = QObject::tr("Draw presets as frustums that can be selected and moved."),
                                  .menu = "View",
                                  .order = 450,
                                  .icon = "frustum"},
                                 true, [frustums](bool shown) { frustums->setShown(shown); });
    warnOfUndrawnLenses(editor);
}

} // namespace sightline
