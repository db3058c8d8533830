#pragma once

#include "core/lod/draw_list.h"

#include <functional>

// Parts of draw lists. No OpenGL.
namespace sightline {

/// The triangles, lines or points in one instance of a draw.
size_t elementsOf(const Draw& draw);

/// The same draws, of only some instances.
DrawList filtered(const DrawList& draws, const std::function<bool(const Instance&)>& keep);

/// Cuts a list into pieces of about `elements` each, keeping the order.
std::vector<DrawList> piecesOf(const DrawList& draws, size_t elements);

} // namespace sightline
