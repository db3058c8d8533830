#include "core/io/cameras/colmap_model.h"
#include "core/io/cameras/pinhole.h"
#include "core/io/files.h"
#include "core/io/text_scanner.h"
#include "core/io/text_writing.h"
#include "core/support/text.h"

#include <algorithm>

namespace sightline {
namespace {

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
                              records.numbers(model->parameterCount(), "the parameters of " + name)};
        checkedAt(records, [&] { builder.addLens(id, lens); });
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
        const uint32_t id = colmapTextId(records);
        ColmapImage image;
        std::ranges::generate(image.pose, [&] { return records.number(); });
        image.lens = colmapTextId(records);
        image.name = records.restOfLine();
        if (image.name.empty())
            records.fail("the image has no name");
        checkedAt(records, [&] { builder.addImage(id, image); });
        TextScanner ahead = records;
        ahead.nextLine();
        if (!isColmapImageLine(ahead))
            records = ahead;
    }
}

void parseColmapTextPoints(std::string_view bytes, ColmapBuilder& builder) {
    const std::string text = decodeText(bytes);
    for (TextScanner records(text); records.findWord(); records.nextLine()) {
        records.number();
        const ColmapPoint point{{records.number(), records.number(), records.number()},
                                {records.integer(0, 255), records.integer(0, 255), records.integer(0, 255)}};
        checkedAt(records, [&] { builder.addPoint(point); });
    }
}

std::string formatColmapTextLenses(const ColmapModel& model) {
    std::string text = "# CAMERA_ID MODEL WIDTH HEIGHT PARAMS[]\n";
    size_t id = 0;
    for (const ColmapLens& lens : model.lenses)
        text += std::to_string(++id) + ' ' + std::string(lens.model->name) + ' ' + std::to_string(lens.size.x) + ' ' +
                std::to_string(lens.size.y) + ' ' + joinedNumbers(lens.parameters) + '\n';
    return text;
}

std::string formatColmapTextImages(const ColmapModel& model) {
    std::string text = "# IMAGE_ID QW QX QY QZ TX TY TZ CAMERA_ID NAME, then a line of observations\n";
    size_t id = 0;
    for (const ColmapImage& image : model.images)
        text += std::to_string(++id) + ' ' + joinedNumbers({image.pose.begin(), image.pose.end()}) + ' ' +
                std::to_string(image.lens) + ' ' + image.name + "\n\n";
    return text;
}

std::string formatColmapTextPoints(const ColmapModel& model) {
    std::string text = "# POINT3D_ID X Y Z R G B ERROR TRACK[]\n";
    size_t id = 0;
    for (const auto& [p, color] : model.points) {
        const glm::dvec3 c = color;
        text += std::to_string(++id) + ' ' + joinedNumbers({p.x, p.y, p.z, c.r, c.g, c.b, 0}) + '\n';
    }
    return text;
}

} // namespace

const ColmapSpelling colmapText{".txt",
                                {parseColmapTextLenses, parseColmapTextImages, parseColmapTextPoints},
                                {formatColmapTextLenses, formatColmapTextImages, formatColmapTextPoints}};

} // namespace sightline
