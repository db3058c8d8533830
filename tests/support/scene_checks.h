#pragma once

#include "core/io/open.h"
#include "core/scene/scene.h"

#include <QString>

#include <filesystem>

namespace sightline::test {

/// Where two scenes first differ in content, for scenes that share no pointers. Empty if they are equal.
QString sceneDifference(const Scene& a, const Scene& b);

/// The first node of that name. Throws if there is none.
const Node& nodeNamed(const Scene& scene, std::string_view name);

/// A glTF file with these nodes and roots. Mesh 0 is a triangle with corners at the origin, at x = 1 and at y = 2,
/// in the red material "Paint"; mesh 1 has it twice, in "Paint" and in the blue "Cloth".
std::string gltfOfTriangles(std::string_view nodes, std::string_view roots = "0");

/// As gltfOfTriangles: "Table" at x = 1 holds "Top" at y = 0.7, two nodes called "Leg", and the point light "Lamp".
std::string tableGltf();

Opened openedFile(const std::filesystem::path& path);

/// The scene of a file, whose warnings are not of interest.
Scene openedScene(const std::filesystem::path& path);

/// A PNG file of two pixels side by side: red, and blue with that alpha.
std::string twoPixelPng(int alpha = 255);

} // namespace sightline::test
