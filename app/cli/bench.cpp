#include "app/cli/commands.h"
#include "app/cli/common.h"
#include "app/cli/options.h"
#include "core/io/cameras/photo_names.h"
#include "core/io/files.h"
#include "core/io/inputs.h"
#include "core/io/json_writer.h"
#include "core/output/picture_file.h"
#include "core/render/canvas.h"
#include "core/support/text.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>

#ifdef _WIN32
#define NOMINMAX
#include <windows.h>

#include <psapi.h>
#else
#include <sys/resource.h>
#endif

namespace sightline {
namespace {

size_t peakMemoryBytes() {
#ifdef _WIN32
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.PeakWorkingSetSize;
#else
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return usage.ru_maxrss;
#else
    return usage.ru_maxrss * size_t{1024};
#endif
#endif
}

double secondsSince(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double toThousandths(double value) {
    return std::round(value * 1000) / 1000;
}

double medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// A preset, ready to be drawn.
struct BenchShot {
    RenderScenePtr renderScene;
    Projection view;
    FrameOptions options;
};

struct BenchCommand {
    std::string file;
    std::string cameras;
    std::optional<glm::ivec2> size;
    std::string frames;
    bool json = false;

    std::vector<BenchShot> shotsOf(const Scene& scene) const {
        const RenderScenePtr asSaved = flatten(scene);
        std::vector<BenchShot> shots;
        for (const Preset& preset : scene.cameras.presets()) {
            const RenderScenePtr renderScene = preset.hidden ? flatten(scene, {preset.hidden}) : asSaved;
            shots.push_back({renderScene,
                             projectionOf(preset.camera, size.value_or(defaultPictureSize), renderScene->bounds),
                             frameOptionsOf(scene, preset)});
            shots.back().options.settings.samples = 1;
        }
        if (shots.empty())
            throw Error(toPath(cameras.empty() ? file : cameras), "",
                        "has no presets to visit; give some with --cameras");
        return shots;
    }

    Json measure() const {
        const auto start = std::chrono::steady_clock::now();
        TerminalSession session;
        session.openInput(file, cameras, {.size = size});
        const Scene& scene = session.scene();
        const std::vector<BenchShot> shots = shotsOf(scene);
        Canvas canvas(shots[0].view.size);
        Renderer renderer;
        const auto draw = [&](const BenchShot& shot, Pace pace) {
            const bool exact = renderer.draw(0, shot.renderScene, shot.view, shot.options, pace, canvas.target());
            canvas.finish();
            return exact;
        };

        while (!draw(shots[0], Pace::Resting)) {
        }
        const double load = secondsSince(start);
        for (const BenchShot& shot : shots)
            renderer.finishPreparing(shot.renderScene);
        const double ready = secondsSince(start);

        // The renderer keeps its last picture, so the untimed one has to differ from the first that is timed.
        BenchShot warmUp = shots[0];
        warmUp.view = warmUp.view.cropped({1, 1}, warmUp.view.size);
        draw(warmUp, Pace::Moving);

        const std::vector<std::string> names = pictureStems(scene.cameras.presets());
        OutputFiles files;
        files.spare(inputsOf(scene));
        const TerminalProgress progress("Timing");
        std::vector<double> times;
        for (size_t i = 0; i < shots.size(); ++i) {
            progress.throwIfCancelled();
            const auto frameStart = std::chrono::steady_clock::now();
            draw(shots[i], Pace::Moving);
            times.push_back(toThousandths(1000 * secondsSince(frameStart)));
            if (!frames.empty()) {
                const std::filesystem::path path = toPath(frames) / toPath(names[i] + ".png");
                files.write(path, encodePicture(path, {Pass::Color, shots[i].view.size, canvas.read()}, {}, progress));
            }
        }
        files.commit();
        return {{"load_s", toThousandths(load)},
                {"ready_s", toThousandths(ready)},
                {"median_ms", toThousandths(medianOf(times))},
                {"max_ms", std::ranges::max(times)},
                {"peak_mb", peakMemoryBytes() >> 20},
                {"frames_ms", times}};
    }

    void run() const {
        const Json result = measure();
        if (json) {
            std::cout << formatJson(result);
            return;
        }
        std::cout << "First picture  " << result["load_s"] << " s\n"
                  << "Prepared       " << result["ready_s"] << " s\n"
                  << "Median frame   " << result["median_ms"] << " ms\n"
                  << "Slowest frame  " << result["max_ms"] << " ms\n"
                  << "Peak memory    " << result["peak_mb"] << " MB\n";
    }
};

} // namespace

void addBenchCommand(CLI::App& app) {
    CLI::App* command = app.add_subcommand("bench", "Time the frames that the editor draws while the camera moves");
    const auto bench = std::make_shared<BenchCommand>();
    command->add_option("FILE", bench->file, "A model or a scene")->required()->type_name("");
    command->add_option("--cameras", bench->cameras, "Visit the presets of this file, not the scene's own")
        ->type_name("FILE");
    addSizeOption(*command, bench->size, largestPictureSide, "Pixels (default 1280x720)");
    command->add_option("--frames", bench->frames, "Save the timed frames there, named after their presets")
        ->type_name("DIR");
    command->add_flag("--json", bench->json, "Print the figures as JSON");
    command->callback([bench] { bench->run(); });
}

} // namespace sightline
