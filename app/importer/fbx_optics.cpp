#include "app/importer/conversion.h"
#include "core/io/files.h"
#include "core/io/models/raw_bytes.h"
#include "core/io/text_scanner.h"

#include <QRegularExpression>

// An FBX file is a tree of records, each a name and some values. Here it is enough to meet them in their order.
namespace sightline {
namespace {

constexpr size_t fbxHeaderSize = 27; ///< Of a binary file; it ends with the version.

/// Whole numbers and texts, as a text file spells them.
using FbxValues = std::vector<std::string>;
using FbxVisit = std::function<void(std::string_view name, const FbxValues&)>;

/// Those up to the first that is neither a whole number nor a text.
FbxValues binaryFbxValues(std::string_view bytes) {
    FbxValues values;
    while (bytes.size() >= 5) {
        const char type = bytes[0];
        const auto word = loadRaw<uint32_t>(bytes.data() + 1);
        const size_t size = 5 + (type == 'S' ? size_t{word} : type == 'L' ? 4 : 0);
        if ((type != 'S' && type != 'I' && type != 'L') || size > bytes.size())
            break;
        if (type == 'S') // "Door\0\1Model" is a text file's "Model::Door".
            values.emplace_back(bytes.substr(5, std::min<size_t>(word, bytes.substr(5, word).find('\0'))));
        else
            values.push_back(std::to_string(type == 'L' ? loadRaw<int64_t>(bytes.data() + 1) : word));
        bytes.remove_prefix(size);
    }
    return values;
}

/// A record starts with where it ends, its count of values, their size in bytes, and the length of its name.
void visitBinaryFbx(std::string_view bytes, const FbxVisit& visit) {
    const size_t width = loadRaw<uint32_t>(bytes.data() + fbxHeaderSize - 4) < 7500 ? 4 : 8;
    const size_t headerSize = 3 * width + 1;
    for (bytes.remove_prefix(fbxHeaderSize); bytes.size() >= headerSize;) {
        const size_t valuesSize = loadRaw<uint32_t>(bytes.data() + 2 * width);
        const std::string_view name = bytes.substr(headerSize, loadRaw<uint8_t>(bytes.data() + 3 * width));
        const std::string_view values = bytes.substr(headerSize + name.size(), valuesSize);
        visit(name, binaryFbxValues(values));
        bytes.remove_prefix(headerSize + name.size() + values.size());
    }
}

void visitTextFbx(std::string_view bytes, const FbxVisit& visit) {
    static const QRegularExpression value(R"re("(?:\w+::)?([^"]*)"|([^\s,"]+))re");
    for (TextScanner text(bytes); text.findWord(); text.nextLine()) {
        const std::string_view name = text.word();
        if (!name.ends_with(':') || name == "a:") // An array.
            continue;
        FbxValues values;
        const QString line = QString::fromStdString(std::string(text.restOfLine().substr(0, 2000)));
        for (const QRegularExpressionMatch& match : value.globalMatch(line))
            values.push_back(match.captured(match.lastCapturedIndex()).toStdString());
        visit(name.substr(0, name.size() - 1), values);
    }
}

} // namespace

std::map<std::string, Optics> readFbxOptics(std::string_view bytes) {
    std::map<std::string, std::string> nodeNames; // By id.
    std::string lens;
    std::set<std::string> orthographicLenses;
    std::set<std::string> holders;
    const auto visit = [&](std::string_view name, const FbxValues& values) {
        if (values.size() < 3)
            return;
        if (name == "Model")
            nodeNames[values[0]] = values[1];
        else if (name == "NodeAttribute")
            lens = values[0];
        else if (name == "P" && values[0] == "CameraProjectionType" && values.back() == "1")
            orthographicLenses.insert(lens);
        else if (name == "C" && orthographicLenses.contains(values[1])) // Connections follow all objects.
            holders.insert(nodeNames[values[2]]);
    };
    const bool isBinary = bytes.starts_with("Kaydara FBX Binary") && bytes.size() >= fbxHeaderSize;
    (isBinary ? visitBinaryFbx : visitTextFbx)(bytes, visit);

    std::map<std::string, Optics> optics;
    std::map<std::string, int> namesakes; // Assimp calls them "Top", "Top001" and so on, in an order of its own.
    for (const auto& [id, name] : nodeNames) {
        if (!holders.contains(name))
            continue;
        const int number = namesakes[name]++;
        optics[decodeText(name) + (number == 0 ? "" : QString::asprintf("%03d", number).toStdString())].orthographic =
            true;
    }
    return optics;
}

} // namespace sightline
