#include "core/io/models/obj/mtl_reader.h"

#include "core/io/files.h"
#include "core/io/models/texture_packing.h"
#include "core/io/text_scanner.h"
#include "core/support/text.h"

#include <algorithm>

namespace sightline {
namespace {

struct MtlMapKind {
    std::string_view keyword;
    Texture SeparateMaps::* map;
};

constexpr std::array<MtlMapKind, 8> mtlMapKinds{{
    {"map_kd", &SeparateMaps::color},
    {"map_d", &SeparateMaps::opacity},
    {"map_pm", &SeparateMaps::metallic},
    {"map_pr", &SeparateMaps::roughness},
    {"norm", &SeparateMaps::normal},
    {"bump", &SeparateMaps::bump},
    {"map_bump", &SeparateMaps::bump},
    {"map_ke", &SeparateMaps::emission},
}};

struct MtlEntry {
    Material material;
    SeparateMaps maps;
    std::vector<std::pair<Texture SeparateMaps::*, std::string>> mapFiles;
    bool hasRoughness = false; ///< "Pr" wins over "Ns", and "d" over "Tr".
    bool hasOpacity = false;
    int illumination = 2;
    float ior = 0;
    std::optional<glm::vec3> filter; ///< "Tf": what gets through.
};

float readMtlNumber(TextScanner& text, double least, double most) {
    return static_cast<float>(std::clamp(text.number(), least, most));
}

/// One number stands for a grey.
glm::vec3 readMtlColor(TextScanner& text, double most) {
    const float red = readMtlNumber(text, 0, most);
    return text.atLineEnd() ? glm::vec3(red)
                            : glm::vec3{red, readMtlNumber(text, 0, most), readMtlNumber(text, 0, most)};
}

/// Up to three numbers, of which two count.
glm::vec2 readMtlPair(TextScanner& text, float fallback) {
    glm::vec3 values(fallback);
    for (int i = 0; i < 3 && numberIn(TextScanner(text).word()); ++i)
        values[i] = readMtlNumber(text, -1e9, 1e9);
    return {values};
}

/// The options that stand before a texture's file name.
Texture readMtlMapOptions(TextScanner& text) {
    static const std::set<std::string_view> withWord{"-blendu", "-blendv", "-cc", "-clamp", "-imfchan", "-type"};
    static const std::set<std::string_view> withNumbers{"-bm", "-boost", "-mm", "-o", "-s", "-t", "-texres"};
    glm::vec2 scale(1);
    glm::vec2 offset(0);
    Wrap wrap = Wrap::Repeat;
    for (TextScanner ahead = text;; text = ahead) {
        const std::string_view option = ahead.word();
        if (withWord.contains(option)) {
            if (ahead.word() == "on" && option == "-clamp")
                wrap = Wrap::Clamp;
        } else if (withNumbers.contains(option)) {
            const glm::vec2 pair = readMtlPair(ahead, option == "-s" ? 1 : 0);
            scale = option == "-s" ? pair : scale;
            offset = option == "-o" ? pair : offset;
        } else {
            break;
        }
    }
    Texture texture = textureWithUpwardV(scale, offset);
    texture.wrapU = texture.wrapV = wrap;
    return texture;
}

void readMtlLine(const std::string& keyword, TextScanner& text, MtlEntry& entry) {
    Material& material = entry.material;
    if (keyword == "kd") {
        material.color = glm::vec4(readMtlColor(text, 1), material.color.a);
    } else if (keyword == "ke") {
        material.emission = readMtlColor(text, 1e6);
    } else if (keyword == "d") {
        material.color.a = readMtlNumber(text, 0, 1);
        entry.hasOpacity = true;
    } else if (keyword == "tr" && !entry.hasOpacity) {
        const float transparency = readMtlNumber(text, 0, 1);
        material.color.a = transparency == 1 ? 1 : 1 - transparency; // Some programs mean "opaque" by 1.
    } else if (keyword == "pm") {
        material.metallic = readMtlNumber(text, 0, 1);
    } else if (keyword == "ni") {
        entry.ior = readMtlNumber(text, 0, 10);
    } else if (keyword == "illum") {
        entry.illumination = static_cast<int>(readMtlNumber(text, 0, 100));
    } else if (keyword == "tf") {
        entry.filter = readMtlColor(text, 1);
    } else if (keyword == "pc") {
        material.clearCoat = readMtlNumber(text, 0, 1);
    } else if (keyword == "pcr") {
        material.clearCoatRoughness = readMtlNumber(text, 0, 1);
    } else if (keyword == "pr") {
        material.roughness = readMtlNumber(text, 0, 1);
        entry.hasRoughness = true;
    } else if (keyword == "ns" && !entry.hasRoughness) {
        material.roughness = roughnessOfShininess(text.anyNumber());
    } else if (const auto kind = std::ranges::find(mtlMapKinds, keyword, &MtlMapKind::keyword);
               kind != mtlMapKinds.end()) {
        entry.maps.*kind->map = readMtlMapOptions(text);
        if (std::string name = text.fileName(); !name.empty())
            entry.mapFiles.emplace_back(kind->map, std::move(name));
    }
}

/// The illumination models 4, 6 and 7 are glass, but Maya gives 4 to everything, with a filter of white for opaque. So
/// the first needs a "d" below 1. Blender gives 9 to whatever has an alpha, which stays one.
void makeGlassIfMeant(MtlEntry& entry) {
    Material& material = entry.material;
    const bool refracts = entry.illumination == 6 || entry.illumination == 7;
    const bool dissolves = material.color.a < 1;
    const bool filters = entry.filter && *entry.filter != glm::vec3(0);
    const bool isGlass =
        !entry.maps.opacity.image && (dissolves ? refracts || entry.illumination == 4 : refracts && filters);
    const bool hasIor = entry.ior > 1 && entry.ior < 4; // Exporters write 0, 1 or 10 for "not known".
    if (hasIor && (isGlass || entry.hasRoughness))
        material.ior = entry.ior;
    if (!isGlass)
        return;
    material.transmission = dissolves ? 1 - material.color.a : 1;
    material.thickness = refracts && hasIor ? 1 : 0;
    // What is dissolved shows none of its diffuse colour, which is often black.
    material.color = {
        glm::mix(glm::vec3(material.color), dissolves ? glm::vec3(1) : *entry.filter, material.transmission), 1};
    material.roughness = entry.hasRoughness ? material.roughness : 0; // "Ns" only shapes the highlight.
}

std::map<std::string, MtlEntry> readMtlEntries(const ModelSource& source, const std::set<std::string>& wanted) {
    std::string storage;
    std::map<std::string, MtlEntry> entries;
    MtlEntry* entry = nullptr;
    for (TextScanner text(textOfBytes(source.bytes, storage)); !text.atEnd(); text.nextStatement()) {
        const std::string keyword = lowerCase(TextScanner(text).word());
        TextScanner line(text.rest()); // From here, so that a failure counts no lines before it.
        try {
            if (line.keyword() == "newmtl") {
                const std::string name = line.name();
                entry = &(entries[name] = {.material = {.name = name}});
            } else if (entry) {
                readMtlLine(keyword, line, *entry);
            }
            text.skip(text.rest().size() - line.rest().size());
        } catch (const Error&) {
            const std::string written = text.name().substr(0, 60);
            entry = keyword.starts_with("newmtl") ? nullptr : entry;
            source.warnings.push_back(
                "left out the line " + inQuotes(written) + " of " + toUtf8(source.file.filename()) +
                (written.find("\xc2\xa0") == std::string::npos ? "" : ", which has a no-break space"));
        }
    }
    if (entries.size() == 1 && wanted == std::set<std::string>{""})
        return {{"", entries.begin()->second}};
    std::erase_if(entries, [&](const auto& each) { return !wanted.contains(each.first); });
    return entries;
}

/// A line may name one file with spaces in its name, or several without.
std::vector<std::string> splitMtlNames(const std::string& line) {
    std::vector<std::string> names;
    for (TextScanner text(line); !text.atLineEnd();)
        names.emplace_back(text.word());
    const auto isLibrary = [](const std::string& name) { return lowerCase(name).ends_with(".mtl"); };
    return std::ranges::all_of(names, isLibrary) ? names : std::vector{line};
}

/// From one file, whose textures lie relative to it.
ObjMaterials parseMtl(const ModelSource& source, const std::set<std::string>& wanted) {
    auto entries = readMtlEntries(source, wanted);
    std::set<std::string> distinct;
    for (const auto& [name, entry] : entries)
        for (const auto& [map, file] : entry.mapFiles)
            distinct.insert(file);
    const std::vector<std::string> files(distinct.begin(), distinct.end());
    const std::vector<ImagePtr> images = source.textures(files);

    MapPacker packer(source);
    ObjMaterials materials;
    for (auto& [name, entry] : entries) {
        for (const auto& [map, file] : entry.mapFiles)
            (entry.maps.*map).image = images[std::ranges::lower_bound(files, file) - files.begin()];
        makeGlassIfMeant(entry);
        packer.apply(entry.maps, entry.material);
        materials[name] = std::make_shared<const Material>(std::move(entry.material));
    }
    return materials;
}

} // namespace

ObjMaterials readObjMaterials(const ModelSource& source, const std::vector<std::string>& libraries,
                              const std::set<std::string>& wanted) {
    std::set<std::string> tried;
    ObjMaterials materials;
    bool allRead = true;
    for (const std::string& line : libraries) {
        for (const std::string& name : splitMtlNames(line)) {
            try {
                if (!tried.insert(name).second)
                    continue;
                const std::filesystem::path path = source.locate(name);
                materials.merge(MappedFile(path).read([&](std::string_view bytes) {
                    return parseMtl({bytes, path, source.warnings, source.progress, source.totals}, wanted);
                }));
            } catch (const Error& error) {
                source.warnings.push_back("left out the materials of " + inQuotes(name) + ": " + error.what());
                allRead = false;
            }
        }
    }
    const std::set<std::string> wordsForNone{"", "(null)", "None"};
    for (const std::string& name : wanted)
        if (allRead && !materials.contains(name) && !wordsForNone.contains(name))
            source.warnings.push_back("the material " + inQuotes(name) + " is not defined");
    return materials;
}

} // namespace sightline
