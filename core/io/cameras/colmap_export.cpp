#include "core/io/cameras/colmap_model.h"
#include "core/io/cameras/photo_names.h"
#include "core/io/cameras/pinhole.h"
#include "core/io/text_writing.h"
#include "core/support/text.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

// A scene as a COLMAP model. A scene holds no ids, observations or tracks: they are read again from the reconstructions
// that its cameras came from.
namespace sightline {
namespace {

/// What its reconstruction called it, if it came from one.
const std::string& colmapNameOf(const Preset& preset) {
    return preset.source && preset.source->format == "colmap" ? preset.source->name : preset.name;
}

/// The folder of photos that the presets' names imply, else the deepest that holds them all.
std::string colmapPhotoFolder(const std::vector<Preset>& presets) {
    std::vector<std::string> places;
    for (const Preset& preset : presets) {
        std::string photo = toUtf8(preset.photo);
        if (const std::string& name = colmapNameOf(preset); photo.ends_with('/' + name))
            photo.resize(photo.size() - name.size());
        else if (photo.ends_with('/' + preset.name))
            photo.resize(photo.size() - preset.name.size());
        if (!photo.empty())
            places.push_back(std::move(photo));
    }
    return commonFolderOf(places);
}

/// COLMAP knows a camera by its photo's path below the folder of photos, and no two may have the same.
std::vector<std::string> colmapImageNames(const std::vector<Preset>& presets, Warnings& warnings) {
    const std::string folder = colmapPhotoFolder(presets);
    std::vector<std::string> names;
    std::map<std::string, int> uses;
    bool warned = false;
    for (const Preset& preset : presets) {
        std::string wanted = preset.name;
        if (preset.photo.has_extension())
            wanted = toUtf8(preset.photo).substr(folder.size());
        else if (isPhotoName(colmapNameOf(preset)) && !isPhotoName(preset.name))
            wanted = colmapNameOf(preset);
        wanted = onOneLine(wanted);
        const size_t end = isPhotoName(wanted) ? wanted.rfind('.') : wanted.size();
        std::string name = wanted;
        while (!uses.emplace(name, 1).second)
            name = std::string(wanted).insert(end, '-' + std::to_string(++uses[wanted]));
        if (name != preset.name && name.substr(0, end) != preset.name && !std::exchange(warned, true))
            warnings.push_back("COLMAP names a camera by its photo, on one line: " + inQuotes(preset.name) +
                               " became " + inQuotes(name) + ".");
        names.push_back(std::move(name));
    }
    return names;
}

/// Moving a camera or storing it in a file may change the last digits.
bool isSameColmapLens(const ColmapLens& a, const ColmapLens& b) {
    return a.model == b.model && a.size == b.size &&
           std::ranges::equal(a.parameters, b.parameters,
                              [](double x, double y) { return std::abs(x - y) <= 1e-11 * std::abs(x); });
}

class ColmapExport {
public:
    ColmapExport(const Scene& scene, Warnings& warnings)
        : m_presets(scene.cameras.presets()), m_warnings(warnings), m_clouds(flatten(scene)->instances) {
        std::erase_if(m_clouds, [](const Instance& each) { return each.geometry->kind != GeometryKind::Points; });
    }

    ColmapModel run() && {
        for (std::string& name : colmapImageNames(m_presets, m_warnings)) {
            const glm::dmat4 extrinsics = extrinsicsOf(m_presets[m_model.images.size()].camera.pose());
            const glm::dquat q = quaternionOf(extrinsics);
            const glm::dvec3 t = extrinsics[3];
            m_model.images.push_back({.pose = {q.w, q.x, q.y, q.z, t.x, t.y, t.z}, .name = std::move(name)});
        }
        m_hasId.resize(m_presets.size());
        m_hasLens.resize(m_presets.size());
        std::set<std::filesystem::path> done;
        for (const Preset& preset : m_presets)
            if (preset.source && preset.source->format == "colmap" && done.insert(preset.source->file).second)
                restoreFrom(preset.source->file);
        numberTheRest();
        return std::move(m_model);
    }

private:
    struct Ids {
        uint32_t lens = 0;
        uint32_t image = 0;
        int64_t point = 0;
    };

    /// The first reconstruction keeps its ids, and those of each other count on from the last.
    void restoreFrom(const std::filesystem::path& file) {
        ColmapBuilder source(true);
        try {
            const auto folder = findColmapModel(file);
            if (!folder)
                throw Error(file, "", "is missing");
            parseColmapModel(*folder, source, m_warnings);
            if (std::error_code ignored; std::filesystem::exists(folder->file("rigs"), ignored))
                m_warnings.emplace_back("Rigs and frames are left out: each image has a pose of its own.");
        } catch (const Error& error) {
            m_warnings.push_back(std::string("Ids and observations are left out: ") + error.what() + '.');
            return;
        }
        const Ids offset = m_last;
        ImagesById images = restoreImages(file, source.whole(), offset);
        const auto cloud = std::ranges::find_if(m_clouds, [&](const Instance& each) {
            return each.geometry->origin == source.points().origin &&
                   each.geometry->positions == source.points().positions;
        });
        if (cloud != m_clouds.end()) {
            restorePoints(source.whole(), cloud->world, images, offset);
            m_clouds.erase(cloud);
        } else if (!source.whole().points.empty()) {
            m_warnings.push_back("The scene does not show the points that " + toUtf8(file.parent_path()) +
                                 " has now, so their tracks are left out.");
        }
    }

    using ImagesById = std::unordered_map<uint32_t, ColmapImage*>; ///< By the id in the source.

    /// Of a camera and its copies, the first takes the image's place.
    ImagesById restoreImages(const std::filesystem::path& file, ColmapModel& source, const Ids& offset) {
        std::unordered_map<std::string, ColmapImage*> unclaimed;
        for (ColmapImage& image : source.images)
            unclaimed.emplace(image.name, &image);
        std::unordered_map<uint32_t, const ColmapLens*> lenses;
        for (const ColmapLens& lens : source.lenses)
            lenses.emplace(lens.id, &lens);

        ImagesById images;
        std::map<uint32_t, ColmapLens> kept;
        for (size_t i = 0; i < m_presets.size(); ++i) {
            const Preset& preset = m_presets[i];
            const auto claim = preset.source && preset.source->file == file ? unclaimed.extract(preset.source->name)
                                                                            : decltype(unclaimed)::node_type();
            if (!claim)
                continue;
            ColmapImage& old = *claim.mapped();
            ColmapImage& image = *(images[old.id] = &m_model.images[i]);
            image.id = old.id + offset.image;
            m_hasId[i] = true;
            m_last.image = std::max(m_last.image, image.id);
            const ColmapLens& lens = *lenses.at(old.lens);
            if (isSameColmapLens(ColmapLens::of(lens.camera()), ColmapLens::of(preset.camera))) {
                image.lens = lens.id + offset.lens;
                m_hasLens[i] = true;
                kept.emplace(image.lens, lens);
            }
            if (preset.camera.size == lens.size)
                image.observations = std::move(old.observations);
            else if (!old.observations.empty() && !std::exchange(m_warnedOfSize, true))
                m_warnings.push_back("A camera with a new picture size, such as " + inQuotes(preset.name) +
                                     ", loses its observations.");
            for (ColmapObservation& observation : image.observations)
                observation.point = -1; // Until a track names it.
        }
        for (auto& [id, lens] : kept) {
            m_last.lens = lens.id = id;
            m_model.lenses.push_back(std::move(lens));
        }
        return images;
    }

    void restorePoints(ColmapModel& source, const glm::dmat4& world, const ImagesById& images, const Ids& offset) {
        for (ColmapPoint& point : source.points) {
            point.id += offset.point;
            m_last.point = std::max(m_last.point, point.id);
            point.position = world * glm::dvec4(point.position, 1);
            const size_t lost = std::erase_if(point.track, [&](const ColmapTrackElement& element) {
                const auto image = images.find(element.image);
                return image == images.end() || element.observation >= image->second->observations.size();
            });
            if (lost > 0 && point.track.size() == 1) // Bundle adjustment needs two views of a point, or none.
                point.track.clear();
            for (ColmapTrackElement& element : point.track) {
                ColmapImage& image = *images.at(element.image);
                image.observations[element.observation].point = point.id;
                element.image = image.id;
            }
            m_model.points.push_back(std::move(point));
        }
    }

    /// Cameras with equal lenses share one.
    void numberTheRest() {
        std::map<std::tuple<int, int, int, std::vector<double>>, uint32_t> lensIds;
        for (size_t i = 0; i < m_presets.size(); ++i) {
            ColmapImage& image = m_model.images[i];
            if (!m_hasId[i])
                image.id = ++m_last.image;
            if (m_hasLens[i])
                continue;
            ColmapLens lens = ColmapLens::of(m_presets[i].camera);
            uint32_t& id = lensIds[{lens.model->id, lens.size.x, lens.size.y, lens.parameters}];
            if (id == 0) {
                id = lens.id = ++m_last.lens;
                m_model.lenses.push_back(std::move(lens));
            }
            image.lens = id;
        }
        for (const Instance& cloud : m_clouds)
            for (const SparsePoint& point : sparsePointsOf(cloud))
                m_model.points.push_back({point, ++m_last.point});
    }

    const std::vector<Preset>& m_presets;
    Warnings& m_warnings;
    std::vector<Instance> m_clouds; ///< Those not yet written.
    ColmapModel m_model;            ///< Its images are in the order of the presets.
    std::vector<bool> m_hasId;      ///< By preset, as is the next.
    std::vector<bool> m_hasLens;
    Ids m_last; ///< The greatest in use.
    bool m_warnedOfSize = false;
};

} // namespace

ColmapModel colmapModelOf(const Scene& scene, Warnings& warnings) {
    return ColmapExport(scene, warnings).run();
}

} // namespace sightline
