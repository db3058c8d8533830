#include "core/lod/kinds/triangles/mesh_levels.h"
#include "core/lod/submesh.h"
#include "tests/lod/samples.h"
#include "tests/support/test.h"

#include <map>
#include <random>

namespace sightline::test {

class MeshLevelsTest : public QObject {
    Q_OBJECT

    using Place = std::array<float, 3>;
    using Rim = std::map<std::pair<Place, Place>, int>;

    /// The edges that no neighbour runs back along.
    static Rim rimOf(const Geometry& mesh) {
        const auto placeOf = [&](size_t corner) {
            const glm::vec3 position = mesh.positions[mesh.vertexAt(corner)];
            return Place{position.x, position.y, position.z};
        };
        Rim rim;
        for (size_t corner = 0; corner < mesh.cornerCount(); ++corner) {
            const Place from = placeOf(corner);
            const Place to = placeOf(corner - corner % 3 + (corner + 1) % 3);
            if (from != to)
                rim[std::minmax(from, to)] += from < to ? 1 : -1;
        }
        std::erase_if(rim, [](const auto& edge) { return edge.second == 0; });
        return rim;
    }

    /// The positions of a cut in which one group in `oneIn` insists on being kept.
    static Geometry randomCut(const Geometry& mesh, const MeshLevels& levels, unsigned oneIn) {
        std::mt19937 random(oneIn);
        Geometry result;
        for (const auto& [level, patch] : cutThrough(levels, 0, [&](const auto&) { return random() % oneIn != 0; })) {
            const Geometry& from = level == 0 ? mesh : *levels[level].mesh;
            for (const size_t triangle : levels[level].trianglesOf(*patch))
                for (size_t k = 0; k < 3; ++k)
                    result.positions.push_back(from.positions[from.vertexAt(3 * triangle + k)]);
        }
        return result;
    }

    static double volumeOf(const Geometry& mesh) {
        double volume = 0;
        for (size_t first = 0; first < mesh.cornerCount(); first += 3) {
            const auto corner = [&](size_t k) { return glm::dvec3(mesh.positions[mesh.vertexAt(first + k)]); };
            volume += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6;
        }
        return volume;
    }

    static Geometry withNormalsForEachFace(const Geometry& mesh) {
        Geometry faceted = asSoup(mesh);
        const auto& at = faceted.positions;
        for (size_t first = 0; first < at.size(); first += 3)
            faceted.normals.insert(faceted.normals.end(), 3,
                                   glm::normalize(glm::cross(at[first + 1] - at[first], at[first + 2] - at[first])));
        return faceted;
    }

private slots:
    void everyCutOfAClosedMeshIsClosed() {
        const Geometry ring = bumpyRing(90, 0.03);
        for (const Geometry& mesh : {ring, asSoup(ring), withNormalsForEachFace(ring)}) {
            const MeshLevels levels = meshLevelsOf(mesh, {});
            QVERIFY(levels.back().triangles.size() < 200);
            QCOMPARE(randomCut(mesh, levels, 1).elementCount(), mesh.elementCount());
            for (const unsigned oneIn : {3, 5, 9}) {
                const Geometry cut = randomCut(mesh, levels, oneIn);
                QVERIFY(rimOf(cut).empty());
                VERIFY_CLOSE(volumeOf(cut), volumeOf(ring), 0.1);
            }
        }
    }

    void aBorderStaysSoThatTilesStillFit() {
        const Geometry tile =
            sampledSurface(70, [](double u, double v) { return glm::dvec3(u, v, std::sin(9 * u * v) / 9); });
        const MeshLevels levels = meshLevelsOf(tile, {});
        QVERIFY(levels.back().triangles.size() < 600);
        QVERIFY(rimOf(*levels.back().mesh) == rimOf(tile));
        QVERIFY(rimOf(randomCut(tile, levels, 4)) == rimOf(tile));
    }

    void aSheetWithAFaceForEachSideKeepsItsOutline() {
        Geometry sheet = flatSheet(40);
        Geometry back = sheet;
        std::ranges::reverse(back.indices);
        back.normals.assign(back.normals.size(), {0, 0, -1});
        append(sheet, back);
        const Geometry cut = randomCut(sheet, meshLevelsOf(sheet, {}), 1000);
        double area = 0;
        for (size_t first = 0; first < cut.positions.size(); first += 3) {
            const glm::vec3* at = &cut.positions[first];
            area += glm::length(glm::cross(at[1] - at[0], at[2] - at[0])) / 2;
        }
        VERIFY_CLOSE(area, 8, 1e-4);
    }

    void theStatedDistanceIsTheRealOne() {
        const MeshLevels levels = meshLevelsOf(bumpyRing(90, 0), {});
        for (const MeshLevel& level : std::span(levels).subspan(3, 4)) {
            const Geometry& mesh = *level.mesh;
            float farthest = 0;
            for (size_t first = 0; first < mesh.indices.size(); first += 3) {
                const auto corner = [&](size_t k) { return mesh.positions[mesh.indices[first + k]]; };
                for (const glm::vec3 point : {corner(0), (corner(0) + corner(1) + corner(2)) / 3.0F})
                    farthest =
                        std::max(farthest, std::abs(std::hypot(std::hypot(point.x, point.z) - 1, point.y) - 0.5F));
            }
            QVERIFY(farthest < 1.5F * level.worstLoss.farthest);
            QVERIFY(farthest > 0.25F * level.worstLoss.farthest);
            VERIFY_CLOSE(volumeOf(mesh), 4.9348, 0.06); // 2 pi^2 R r^2: it has not shrunk.
        }
    }

    void paintAndTexturesOnAFlatSheetCountAsLoss() {
        Geometry sheet = flatSheet(60);
        for (const glm::vec3& position : sheet.positions)
            sheet.uvs[0].emplace_back(position);
        const Material textured{.colorMap = {.image = std::make_shared<Image>()}};
        const auto coarsestWillDo = [&](const Material& material) {
            return Tolerance(material, 1000).allows(meshLevelsOf(sheet, {}).back().worstLoss, 500);
        };
        QVERIFY(coarsestWillDo(textured));

        for (glm::vec2& uv : sheet.uvs[0])
            uv += 0.05F * glm::sin(9.0F * uv);
        QVERIFY(!coarsestWillDo(textured));
        QVERIFY(coarsestWillDo({}));

        for (const glm::vec3& position : sheet.positions)
            sheet.colors.emplace_back(128.0F + 120.0F * glm::sin(20.0F * position), 255);
        QVERIFY(!coarsestWillDo({}));
    }

    void trianglesWithNoAreaDoNoHarm() {
        const Geometry speck{.positions = std::vector(9000, glm::vec3(1))};
        QCOMPARE(randomCut(speck, meshLevelsOf(speck, {}), 1).elementCount(), 3000U);
    }

    void cancellingStopsTheWork() {
        Progress progress;
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, meshLevelsOf(flatSheet(60), progress));
    }
};

SIGHTLINE_TEST(MeshLevelsTest)

} // namespace sightline::test

#include "mesh_levels_test.moc"
