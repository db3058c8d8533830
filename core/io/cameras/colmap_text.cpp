#include "core/io/cameras/colmap_model.h"
#include "core/io/cameras/pinhole.h"
#include "core/io/files.h"
#include "core/io/text_scanner.h"
#include "core/io/text_writing.h"
#include "core/support/text.h"

#include <algorithm>

namespace sightline {
namespace {

constexpr int64_t greatestColmapPointId = int64_t{1} << 53;

uint32_t colmapTextId(TextScanner& records) {
    return static_cast<uint32_t>(records.integer(0, std::numeric_limits<uint32_t>::max()));
}

void parseColmapTextLenses(std::string_view bytes, ColmapBuilder& builder) {
    const std::string text = decodeText(bytes);
    for (TextScanner records(text); records.findWord(); records.nextLine()) {
        const uint32_t id = colmapTextId(records);
        const std::string name(records.word().substr(0, 60));
        const auto models = colmapLensModels();
        const auto model = std::ranges::find(models, lowerCase(name),
                                             [](const ColmapLensModel& each) { return lowerCase(each.name); });
        if (model == models.end())
            records.fail(inQuotes(name) + " is not one of COLMAP's camera models");
        const ColmapLens lens{&*model,
                              {records.integer(1, largestCameraSide), records.integer(1, largestCameraSide)},
                              records.numbers(model->parameterCount(), "the parameters of " + name),
                              id};
        checkedAt(records, [&] { builder.addLens(lens); });
    }
}

/// Editors and scripts drop empty lines of observations. An image has ten words, or a name that is no number.
bool isColmapImageLine(TextScanner line) {
    for (int i = 0; i < 9; ++i)
        line.word();
    const std::string_view name = line.word();
    return !name.empty() && (!numberIn(name) || line.word().empty());
}

void parseColmapTextImages(std::string_view bytes, ColmapBuilder& builder) {
    const std::string text = decodeText(bytes);
    for (TextScanner records(text); records.findWord(); records.nextLine()) {
        ColmapImage image{.id = colmapTextId(records)};
        std::ranges::generate(image.pose, [&] { return records.number(); });
        image.lens = colmapTextId(records);
        image.name = records.restOfLine();
        if (image.name.empty())
            records.fail("the image has no name");
        TextScanner next = records;
        next.nextLine();
        const bool hasSecondLine = !isColmapImageLine(next);
        while (hasSecondLine && builder.wantsWhole() && !next.atLineEnd())
            image.observations.push_back({{next.number(), next.number()}, next.integer(-1, greatestColmapPointId)});
        checkedAt(records, [&] { builder.addImage(std::move(image)); });
        if (hasSecondLine)
            records = next;
    }
}

void parseColmapTextPoints(std::string_view bytes, ColmapBuilder& builder) {
    const std::string text = decodeText(bytes);
    for (TextScanner records(text); records.findWord(); records.nextLine()) {
        ColmapPoint point;
        if (builder.wantsWhole())
            point.id = records.integer(0, greatestColmapPointId);
        else
            records.number();
        point.position = {records.number(), records.number(), records.number()};
        point.color = {records.integer(0, 255), records.integer(0, 255), records.integer(0, 255)};
        if (builder.wantsWhole() && !records.atLineEnd())
            point.error = records.anyNumber();
        while (builder.wantsWhole() && !records.atLineEnd())
            point.track.push_back({colmapTextId(records), colmapTextId(records)});
        checkedAt(records, [&] { builder.addPoint(std::move(point)); });
    }
}

std::string formatColmapTextLenses(const ColmapModel& model) {
    std::string text = "# CAMERA_ID MODEL WIDTH HEIGHT PARAMS[]\n";
    for (const ColmapLens& lens : model.lenses)
        text += std::to_string(lens.id) + ' ' + std::string(lens.model->name) + ' ' + std::to_string(lens.size.x) +
                ' ' + std::to_string(lens.size.y) + ' ' + joinedNumbers(lens.parameters) + '\n';
    return text;
}

std::string formatColmapTextImages(const ColmapModel& model) {
    std::string text(colmapImagesHeader);
    for (const ColmapImage& image : model.images) {
        text += std::to_string(image.id) + ' ' + joinedNumbers({image.pose.begin(), image.pose.end()}) + ' ' +
                std::to_string(image.lens) + ' ' + image.name + '\n';
        for (const auto& [pixel, point] : image.observations)
            text += toText(pixel.x) + ' ' + toText(pixel.y) + ' ' + std::to_string(point) + ' ';
        if (!image.observations.empty())
            text.pop_back();
        else if (&image == &model.images.back())
            text += ' '; // LichtFeld drops an empty last line, and then misses it. COLMAP trims this one.
        text += '\n';
    }
    return text;
}

std::string formatColmapTextPoints(const ColmapModel& model) {
    std::string text = "# POINT3D_ID X Y Z R G B ERROR TRACK[]\n";
    for (const ColmapPoint& point : model.points) {
        const glm::dvec3 p = point.position;
        const glm::dvec3 c = point.color;
        text += std::to_string(point.id) + ' ' + joinedNumbers({p.x, p.y, p.z, c.r, c.g, c.b, point.error});
        for (const auto& [image, observation] : point.track)
            text += ' ' + std::to_string(image) + ' ' + std::to_string(observation);
        text += '\n';
    }
    return text;
}

} // namespace

const ColmapSpelling colmapText{".txt",
                                {parseColmapTextLenses, parseColmapTextImages, parseColmapTextPoints},
                                {formatColmapTextLenses, formatColmapTextImages, formatColmapTextPoints}};

} // namespace sightline
