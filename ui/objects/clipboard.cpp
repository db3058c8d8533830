#include "core/document/document.h"
#include "core/io/scene_file.h"
#include "core/session/session.h"
#include "ui/objects/editing.h"
#include "ui/shell/editor.h"
#include "ui/widgets/messages.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace sightline {
namespace {

constexpr const char* sceneClipboardType = "application/x-sightline-scene";

/// Becomes text only if another process asks for it, so that copying is quick however much is selected.
class CopiedScene : public QMimeData {
public:
    explicit CopiedScene(Scene copied) : scene(std::move(copied)) {}

    QStringList formats() const override { return {sceneClipboardType}; }

    const Scene scene;

protected:
    QVariant retrieveData(const QString& type, QMetaType /*preferred*/) const override {
        try {
            return type == sceneClipboardType ? QByteArray::fromStdString(formatScene(scene)) : QVariant();
        } catch (const Error&) { // It must not unwind through Qt. The other window reports that it got nothing.
            return {};
        }
    }
};

void addPasted(Document& document, const Scene& pasted) {
    document.add(QObject::tr("Paste"), [&](Scene& scene) {
        const size_t earlier = scene.cameras.presets().size();
        Selection added{insert(scene, pasted)};
        for (const Preset& preset : std::span(scene.cameras.presets()).subspan(earlier))
            if (preset.mount.node == 0)
                added.presets.push_back(preset.id);
        return added;
    });
}

} // namespace

void copySelection(const Document& document) {
    const auto& [nodes, presets] = document.selection();
    QGuiApplication::clipboard()->setMimeData(new CopiedScene(excerpt(document.scene(), nodes, presets)));
}

void pasteIntoScene(const Editor& editor) {
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    if (const auto* own = dynamic_cast<const CopiedScene*>(data)) {
        addPasted(editor.document, own->scene);
        return;
    }
    const std::string text = data ? data->data(sceneClipboardType).toStdString() : "";
    if (text.empty())
        throw Error("The clipboard holds no objects or presets. Select some and copy them first.");
    editor.session.run(QObject::tr("Pasting"), [=, nodes = editor.document.scene().nodes](Progress& progress) {
        return [=, pasted = parseScene(text, modelsOf(nodes), progress)] {
            addPasted(editor.document, pasted.scene);
            editor.messages.warn(pasted.warnings);
        };
    });
}

} // namespace sightline
