#include "core/output/job.h"

#include "core/io/files.h"
#include "core/io/json_writer.h"
#include "core/output/data_set.h"
#include "core/output/video.h"
#include "core/support/parallel.h"
#include "core/support/task_queue.h"
#include "core/support/text.h"

#include <algorithm>
#include <deque>
#include <set>

namespace sightline {
namespace {

bool hasUnappliedLens(const Preset& shot) {
    return shot.camera.lens.distortion.isOnlyKept();
}

/// Those that exist, with links followed.
std::set<std::filesystem::path> photoFilesOf(const CameraSet& cameras) {
    std::set<std::filesystem::path> photos;
    for (const Preset& preset : cameras.presets())
        if (std::error_code absent; std::filesystem::exists(preset.photo, absent))
            photos.insert(std::filesystem::canonical(preset.photo, absent));
    return photos;
}

/// One job, under way.
class JobRun {
public:
    JobRun(Job job, OffscreenRenderer& offscreen, Progress& progress)
        : m_job(std::move(job)), m_offscreen(offscreen), m_progress(progress) {}

    Warnings run() {
        if (m_job.shots.empty())
            throw Error("there are no presets to render");
        if (const auto odd = std::ranges::find_if(m_job.shots, hasUnappliedLens); odd != m_job.shots.end())
            m_warnings.push_back("the lens model " + odd->camera.lens.distortion.name() + " of " + inQuotes(odd->name) +
                                 " is not applied: pictures through such lenses have no distortion");
        switch (m_job.product) {
        case Job::Product::Picture: makePicture(); break;
        case Job::Product::Pictures: makePictures(); break;
        case Job::Product::Video: makeVideo(); break;
        default: makeDataSet();
        }
        while (!m_encoding.empty())
            writeOldest();
        m_progress.report(1);
        m_files.commit();
        return m_warnings;
    }

private:
    struct Encoded {
        std::filesystem::path path;
        std::unique_ptr<Async<std::string>> bytes;
    };

    void makePicture() {
        save(m_job.shots.front(), m_job.pass, m_job.output);
        saveIdNames(std::filesystem::path(m_job.output).replace_extension(".ids.json"));
    }

    void makePictures() {
        std::vector<std::string> names(m_job.shots.size());
        std::ranges::transform(m_job.shots, names.begin(), &Preset::name);
        names = safeFileNames(names);
        forEachShot(
            1, [&](size_t i) { save(m_job.shots[i], m_job.pass, m_job.output / toPath(names[i] + m_job.extension)); });
        saveIdNames(m_job.output / "ids.json");
    }

    void makeVideo() {
        if (m_job.pass != Pass::Color || m_job.encoding().alpha)
            throw Error(m_job.output, "", "a video holds only opaque colour; write numbered pictures to a folder");
        const glm::ivec2 wanted = m_job.sizeOf(m_job.shots.front().camera);
        m_job.size = wanted + wanted % 2;
        if (m_job.size != wanted)
            m_warnings.push_back("a video's sides must be even, so it is " + std::to_string(m_job.size->x) + "x" +
                                 std::to_string(m_job.size->y));
        Video video(m_files, m_job.output, *m_job.size, m_job.fps, m_progress);
        forEachShot(1, [&](size_t i) { video.add(render(m_job.shots[i], Pass::Color)); });
        video.finish();
    }

    void makeDataSet() {
        layOutDataSet(m_job, m_warnings);
        if (m_job.shard.has(0))
            writeDataSetCameras(m_files, m_job, m_warnings);
        forEachShot(2, [&](size_t i) {
            const Preset& shot = m_job.shots[i];
            save(shot, Pass::Color, shot.photo);
            Picture depth = render(shot, Pass::Depth);
            if (const auto copy = millimetreDepthPath(m_job, shot))
                store(inMillimetres(depth), *copy);
            store(std::move(depth), dataSetDepthPath(m_job, shot));
        });
    }

    void forEachShot(int picturesEach, const std::function<void(size_t)>& work) {
        const size_t shots = (m_job.shots.size() + m_job.shard.count - m_job.shard.number) / m_job.shard.count;
        m_share = 1.0 / static_cast<double>(std::max<size_t>(shots, 1) * picturesEach);
        for (size_t i = 0; i < m_job.shots.size(); ++i)
            if (m_job.shard.has(i))
                work(i);
    }

    Picture render(const Preset& shot, Pass pass) {
        const glm::ivec2 size = m_job.sizeOf(shot.camera);
        if (std::max(size.x, size.y) > largestPictureSide)
            throw Error("the picture would be " + std::to_string(size.x) + "x" + std::to_string(size.y) +
                        " pixels, and no side may exceed " + std::to_string(largestPictureSide));
        if (!m_renderScene || shot.hidden != m_renderSceneHides) {
            m_renderScene = flatten(m_job.scene, {shot.hidden, m_job.isolated});
            m_renderSceneHides = shot.hidden;
        }
        const double before = m_progress.fraction();
        Progress step(m_progress, before, before + m_share);
        Picture picture = m_offscreen.render(m_renderScene, projectionOf(shot.camera, size, m_renderScene->bounds),
                                             m_job.optionsFor(shot), pass, step);
        step.report(1);
        return picture;
    }

    void save(const Preset& shot, Pass pass, const std::filesystem::path& path) {
        checkPictureFile(path, pass, m_job.encoding());
        store(render(shot, pass), path);
    }

    /// Encodes on other threads while the next pictures are drawn, as many as fit in the memory set aside.
    void store(Picture picture, const std::filesystem::path& path) {
        constexpr size_t mostBytesWaiting = size_t{256} << 20;
        refuseToReplacePhoto(path);
        const size_t room = std::min<size_t>(mostBytesWaiting / picture.bytes.size(), coreCount());
        auto encode = [this, path, picture = std::move(picture), encoding = m_job.encoding()] {
            return encodePicture(path, picture, encoding, m_progress);
        };
        m_encoding.push_back({path, std::make_unique<Async<std::string>>(std::move(encode))});
        while (m_encoding.size() > room)
            writeOldest();
    }

    void refuseToReplacePhoto(const std::filesystem::path& path) {
        std::error_code absent;
        const std::filesystem::path file = std::filesystem::canonical(path, absent);
        if (absent)
            return;
        if (!m_photos)
            m_photos = photoFilesOf(m_job.scene.cameras);
        if (m_photos->contains(file))
            throw Error(path, "", "is the photo of one of the cameras, and would be lost; choose another place");
    }

    void writeOldest() {
        m_files.write(m_encoding.front().path, m_encoding.front().bytes->take());
        m_encoding.pop_front();
    }

    void saveIdNames(const std::filesystem::path& path) {
        if (m_job.pass != Pass::Id || !m_job.shard.has(0))
            return;
        Json names = Json::object();
        auto& entries = names.get_ref<Json::object_t&>(); // Appending skips a search through all keys for each.
        m_job.scene.nodes.forEach([&](const Node& node) {
            if (!node.parts.empty())
                entries.emplace_back(std::to_string(node.id), node.name);
        });
        m_files.write(path, formatJson(names));
    }

    Job m_job;
    OffscreenRenderer& m_offscreen;
    Progress& m_progress;
    double m_share = 1; ///< Of the progress, for one picture.
    Warnings m_warnings;
    OutputFiles m_files;
    std::deque<Encoded> m_encoding;
    std::optional<std::set<std::filesystem::path>> m_photos; ///< Looked up once a file would be replaced.
    RenderScenePtr m_renderScene;
    std::optional<std::vector<NodeId>> m_renderSceneHides;
};

} // namespace

FrameOptions Job::optionsFor(const Preset& shot) const {
    FrameOptions options = frameOptionsOf(scene, shot, overlays);
    options.settings.style = style.value_or(options.settings.style);
    options.settings.samples = samples.value_or(options.settings.samples);
    if (product == Product::Nerfstudio || product == Product::Colmap)
        options.settings.depthCue = false; // A matte surface must have one colour from every camera.
    if (background)
        options.setBackground({*background});
    return options;
}

Warnings runJob(Job job, OffscreenRenderer& offscreen, Progress& progress) {
    return JobRun(std::move(job), offscreen, progress).run();
}

} // namespace sightline
