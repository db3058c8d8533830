#include "ui/viewport/scene_cache.h"

#include "core/document/document.h"
#include "core/navigation/robust_bounds.h"

namespace sightline {

SceneCache::SceneCache(const Document& document) : m_document(document) {
    connect(&document, &Document::renderSceneChanged, this, [this] { m_robustBounds.reset(); });
    connect(&document, &Document::changed, this, [this] { m_robustBounds.reset(); });
    m_pause.setSingleShot(true);
    m_pause.setInterval(200);
    connect(&document, &Document::renderSceneChanged, &m_pause, qOverload<>(&QTimer::start));
    connect(&m_pause, &QTimer::timeout, this, [this] { picker().catchUp(); });
}

const Picker& SceneCache::picker() const {
    if (m_picker.renderScene() != m_document.renderScene())
        m_picker.setRenderScene(m_document.renderScene());
    return m_picker;
}

const Box& SceneCache::robustBounds() const {
    if (!m_robustBounds)
        m_robustBounds = robustBoundsOf(*m_document.renderScene(), m_document.scene().cameras.presets());
    return *m_robustBounds;
}

} // namespace sightline
