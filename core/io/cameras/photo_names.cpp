#include "core/io/cameras/photo_names.h"

#include "core/io/files.h"
#include "core/support/text.h"

#include <algorithm>
#include <array>
#include <map>

namespace sightline {

bool isPhotoName(std::string_view name) {
    static constexpr auto endings = std::to_array<std::string_view>(
        {".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".webp", ".exr", ".pgm", ".ppm", ".heic", ".dng"});
    const size_t dot = name.rfind('.');
    return dot != std::string_view::npos && std::ranges::count(endings, lowerCase(name.substr(dot))) > 0;
}

std::string commonFolderOf(const std::vector<std::string>& paths) {
    std::string start = paths.empty() ? "" : paths.front();
    for (const std::string& path : paths)
        start.erase(std::ranges::mismatch(start, path).in1, start.end());
    return start.substr(0, start.rfind('/') + 1);
}

std::vector<std::string> pictureStems(const std::vector<Preset>& presets) {
    std::vector<std::string> stems(presets.size());
    std::vector<std::string> names(presets.size());
    std::map<std::string, std::vector<size_t>> byFolder;
    for (size_t i = 0; i < presets.size(); ++i) {
        names[i] = presets[i].name.empty() ? "view" : presets[i].name;
        if (isPhotoName(names[i])) {
            const std::filesystem::path photo = toPath(names[i]).relative_path().lexically_normal();
            for (const std::filesystem::path& folder : photo.parent_path())
                stems[i] += safeFileNames({toUtf8(folder)}).front() + '/';
            names[i] = toUtf8(photo.stem());
        }
        byFolder[lowerCase(stems[i])].push_back(i);
    }
    for (const auto& [folder, members] : byFolder) {
        std::vector<std::string> wanted(members.size());
        std::ranges::transform(members, wanted.begin(), [&](size_t i) { return names[i]; });
        wanted = safeFileNames(wanted);
        for (size_t i = 0; i < members.size(); ++i)
            stems[members[i]] += wanted[i];
    }
    return stems;
}

void warnOfMissingPhotos(const CameraSet& cameras, Warnings& warnings) {
    const auto isMissing = [](const Preset& preset) {
        std::error_code ignored;
        return isPhotoName(toUtf8(preset.photo)) && !std::filesystem::exists(preset.photo, ignored);
    };
    const auto count = std::ranges::count_if(cameras.presets(), isMissing);
    if (count == 0)
        return;
    const std::string first = toUtf8(std::ranges::find_if(cameras.presets(), isMissing)->photo);
    warnings.push_back(count == 1 ? "The photo " + first + " is missing."
                                  : std::to_string(count) + " photos are missing, such as " + first + '.');
}

} // namespace sightline
