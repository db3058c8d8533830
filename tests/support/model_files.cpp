#include "tests/io/models/model_files.h"

#include "core/io/models/model_formats.h"

#include <QBuffer>
#include <QImage>
#include <QProcess>

namespace sightline::test {

LoadedModel::LoadedModel(const std::filesystem::path& path) {
    Progress progress;
    scene = readModel(path, warnings, progress);
    renderScene = flatten(scene);
    counts = countsOf(*renderScene);
    for (const Instance& instance : renderScene->instances) {
        const Geometry& each = *instance.geometry;
        for (size_t corner = 0; corner < each.cornerCount(); ++corner) {
            const glm::dvec3 local = each.origin + glm::dvec3(each.positions.at(each.vertexAt(corner)));
            const glm::dvec3 last = corners.emplace_back(instance.world * glm::dvec4(local, 1));
            bounds.add(last);
            if (each.kind == GeometryKind::Triangles && corner % 3 == 2)
                area += glm::length(glm::cross(corners.end()[-2] - last, corners.end()[-3] - last)) / 2;
        }
    }
}

QString LoadedModel::warningText() const {
    QString text;
    for (const std::string& warning : warnings)
        text += QString::fromStdString(warning) + '\n';
    return text;
}

QString refusalOf(std::string_view name, std::string_view bytes) {
    return errorOf([&] { const LoadedModel model(name, bytes); });
}

std::string plainPicture(QRgb color, const char* format) {
    QImage picture(2, 2, QImage::Format_ARGB32);
    picture.fill(color);
    QBuffer buffer;
    picture.save(&buffer, format, 100);
    return buffer.data().toStdString();
}

GltfDraft::GltfDraft()
    : json(Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                           "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})")) {
    add(bytesOf<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}), "VEC3", 3);
}

size_t GltfDraft::addView(const std::string& bytes) {
    const size_t index = json["buffers"].size();
    const std::string uri = "data:;base64," + QByteArray::fromStdString(bytes).toBase64().toStdString();
    json["buffers"].push_back({{"byteLength", bytes.size()}, {"uri", uri}});
    json["bufferViews"].push_back({{"buffer", index}, {"byteLength", bytes.size()}});
    return index;
}

size_t GltfDraft::add(const std::string& bytes, const char* type, size_t count, int componentType) {
    const size_t view = addView(bytes);
    json["accessors"].push_back(
        {{"bufferView", view}, {"type", type}, {"count", count}, {"componentType", componentType}});
    return json["accessors"].size() - 1;
}

bool runModelTool(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, arguments);
    return process.waitForFinished() && process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0;
}

} // namespace sightline::test
