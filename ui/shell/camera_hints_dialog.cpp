#include "ui/shell/camera_hints_dialog.h"

#include "core/io/files.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/form_dialog.h"

namespace sightline {
namespace {

struct CameraHintForm {
    bool fromFile = false;
    double fov = Lens{}.fov;
    glm::dvec2 size = defaultPictureSize;
};

Properties<CameraHintForm> cameraHintProperties(MissingCameraHint::Need need) {
    using Form = CameraHintForm;
    const auto typed = [](const Form& form) { return !form.fromFile; };
    const auto typedLens = [need](const Form& form) { return !form.fromFile && need == MissingCameraHint::Need::Lens; };
    return {formChoice("Source", "Type the values, or take them from the first camera of another file",
                       {"Typed here", "Another camera file"}, &Form::fromFile),
            shownIf(typedLens, formMember({.label = "Vertical FOV",
                                           .tip = "The full vertical field of view",
                                           .unit = "°",
                                           .min = 0.01,
                                           .max = 179,
                                           .step = 0.1},
                                          &Form::fov)),
            shownIf(typed, formMember({.label = "Picture size",
                                       .tip = "Width and height in pixels",
                                       .kind = FieldKind::Pair,
                                       .unit = "px",
                                       .min = 1,
                                       .max = 1e6,
                                       .step = 1,
                                       .whole = true},
                                      &Form::size))};
}

} // namespace

std::optional<CameraHints> askForCameraHint(QWidget* parent, const MissingCameraHint& missing, CameraHints known) {
    const bool lens = missing.need == MissingCameraHint::Need::Lens;
    QString lack = (toQt(missing.source.filename()) + ' ' + QString::fromStdString(missing.lack) + '.').trimmed();
    CameraHintForm form{.size = known.size.value_or(defaultPictureSize)};
    if (!askForm(parent, lens ? "Which Lens?" : "Which Picture Size?", "Continue", cameraHintProperties(missing.need),
                 form, [&](const CameraHintForm&) { return lack; }))
        return std::nullopt;
    if (form.fromFile) {
        known.intrinsics = chooseFile(parent, "Take the Lens From", "All files (*)");
        return known.intrinsics.empty() ? std::nullopt : std::optional(known);
    }
    known.size = form.size;
    if (lens)
        known.fov = form.fov;
    return known;
}

} // namespace sightline
