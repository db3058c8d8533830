#include "core/io/models/fbx/fbx_cameras.h"

#include "core/io/models/camera_animation.h"
#include "core/io/models/fbx/fbx_lens.h"
#include "core/io/models/fbx/fbx_take.h"
#include "core/support/text.h"

#include <algorithm>
#include <iterator>

namespace sightline {
namespace {

/// A camera, and the nodes that place and aim it.
class FbxCameraRig {
public:
    FbxCameraRig(const FbxDocument& document, const FbxTree& tree, size_t index)
        : m_document(document), m_tree(tree), m_index(index), m_lens(*tree[index].object->first("Camera")) {}

    std::string name() const { return m_tree[m_index].object->name(); }

    /// A film that is rolled, scaled or moved after the projection.
    bool hasFilmEffects() const {
        const FbxProperties& lens = m_lens.properties;
        return lens.number("PreScale", 1) != 1 ||
               std::ranges::any_of(std::array{"FilmRollValue", "FilmTranslateX", "FilmTranslateY"},
                                   [&](const char* effect) { return lens.number(effect, 0) != 0; });
    }

    Camera saved() const {
        return cameraWith([](std::string_view, double value) { return value; },
                          [this](size_t index) { return m_tree[index].frame(); });
    }

    size_t nodeCount() const { return m_transforms.size(); }

    // Both come before `at`. Each says whether the take has curves for that part of the rig.
    bool loadLens(FbxTake& take) const { return take.load(m_lens); }
    bool loadNodes(FbxTake& take) {
        bool isAnimated = false;
        const FbxObject& object = *m_tree[m_index].object;
        for (const size_t end :
             {m_index, m_tree.indexOf(object.at("LookAtProperty")), m_tree.indexOf(object.at("UpVectorProperty"))}) {
            for (size_t index = end; index != 0; index = m_tree[index].parent) {
                m_document.spend(sizeof(size_t));
                m_transforms.try_emplace(index, m_tree[index].object->properties);
                isAnimated = take.load(*m_tree[index].object) || isAnimated;
            }
        }
        return isAnimated;
    }

    Camera at(const FbxTake& take, double seconds) const {
        return cameraWith(
            [&](std::string_view property, double value) {
                return take.at(m_lens, property, glm::dvec3(value), seconds).x;
            },
            [&](size_t index) { return placementAt(take, index, seconds).world * m_tree[index].geometric; });
    }

private:
    FbxPlacement placementAt(const FbxTake& take, size_t index, double seconds) const {
        if (index == 0)
            return {};
        const FbxObject& object = *m_tree[index].object;
        FbxTransform transform = m_transforms.at(index);
        transform.translation = take.at(object, "Lcl Translation", transform.translation, seconds);
        transform.rotation = take.at(object, "Lcl Rotation", transform.rotation, seconds);
        transform.scaling = take.at(object, "Lcl Scaling", transform.scaling, seconds);
        return placementAt(take, m_tree[index].parent, seconds).child(transform);
    }

    Camera cameraWith(const FbxLensValues& values, const std::function<glm::dmat4(size_t)>& frameOf) const {
        const glm::dmat4 lookingDownX(glm::dmat3(0, 0, 1, 0, 1, 0, -1, 0, 0)); // As an FBX camera does, with +Y up.
        const double roll = values("Roll", m_lens.properties.number("Roll", 0));
        Pose pose = Pose::fromWorldMatrix(
            aimedAtFbxTarget(m_tree, m_index, frameOf(m_index) * lookingDownX, m_document.up(), roll, frameOf));
        pose.position *= m_document.unit();
        return cameraFromFbx(m_document, m_lens.properties, values, pose);
    }

    const FbxDocument& m_document;
    const FbxTree& m_tree;
    size_t m_index;
    const FbxObject& m_lens;
    std::map<size_t, FbxTransform> m_transforms; ///< As they were saved.
};

std::vector<CameraAnimation> fbxAnimationsOf(const FbxDocument& document, FbxCameraRig& rig, std::deque<FbxTake>& takes,
                                             const std::string& name) {
    std::vector<CameraAnimation> animations;
    std::vector<CameraAnimation> zooms; // Of the lens alone.
    for (FbxTake& take : takes) {
        const bool moves = rig.loadNodes(take);
        if (!rig.loadLens(take) && !moves)
            continue;
        document.spend(sizeof(CameraAnimation));
        const auto [start, end] = take.span();
        (moves ? animations : zooms)
            .push_back({.camera = name,
                        .take = take.name(),
                        .keyTimes = {start, end},
                        .frameRate = fbxFrameRate(document),
                        .nodeCount = rig.nodeCount(),
                        .cameraAt = [&rig, &take](double seconds) { return rig.at(take, seconds); }});
    }
    // Blender writes a take for each object and action, and repeats the lens's curves in all of them.
    if (document.isFrom("Blender"))
        zooms.resize(animations.empty() && !zooms.empty() ? 1 : 0);
    std::ranges::move(zooms, std::back_inserter(animations));
    return animations;
}

} // namespace

CameraSet readFbxCameras(const FbxDocument& document, const FbxTree& tree, const ModelSource& source) {
    std::deque<FbxCameraRig> rigs;
    std::vector<Preset> presets;
    for (size_t index = 1; index < tree.nodes().size(); ++index) {
        if (!tree[index].object->first("Camera"))
            continue;
        document.spend(sizeof(Preset));
        const FbxCameraRig rig(document, tree, index);
        try {
            presets.push_back({.name = rig.name(), .camera = rig.saved()});
            rigs.push_back(rig);
        } catch (const Error& error) {
            source.warnings.push_back("left out the camera " + inQuotes(rig.name()) + ": " + error.what());
        }
        if (rig.hasFilmEffects())
            source.warnings.push_back("left out the film roll, translation and scale of " + inQuotes(rig.name()));
    }
    CameraSet cameras;
    cameras.add(std::move(presets));

    std::deque<FbxTake> takes;
    for (const FbxObject& stack : document.objects())
        if (stack.kind == "AnimationStack" && !rigs.empty())
            takes.emplace_back(document, stack);
    std::vector<CameraAnimation> animations;
    for (size_t i = 0; i < rigs.size(); ++i) {
        const std::string& name = cameras.presets()[i].name;
        try {
            std::ranges::move(fbxAnimationsOf(document, rigs[i], takes, name), std::back_inserter(animations));
        } catch (const Error& error) {
            source.warnings.push_back("left out the animation of " + inQuotes(name) + ": " + error.what());
        }
    }
    addCameraAnimations(cameras, animations, source);
    return cameras;
}

} // namespace sightline
