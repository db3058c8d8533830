#include "ui/shell/scene_task.h"

#include "core/document/document.h"
#include "ui/widgets/messages.h"

namespace sightline {

void runSceneTask(const Editor& editor, const QString& title, std::function<Tasks::Finish(Progress&)> work) {
    editor.tasks.run(title, [=, work = std::move(work), resets = editor.document.resetCount()](Progress& progress) {
        return [=, finish = work(progress)] {
            if (editor.document.resetCount() == resets)
                finish();
            else
                editor.messages.warn(
                    QObject::tr("“%1” was cancelled, since another scene was opened meanwhile.").arg(title));
        };
    });
}

} // namespace sightline
