#pragma once

#include "core/document/document.h"
#include "core/navigation/robust_bounds.h"
#include "core/support/error.h"

namespace sightline {

/// What cameras are placed round: the selected objects, or else the robust bounds of what is shown. Throws Error if
/// there is nothing.
inline Box subjectOf(const Document& document) {
    const std::vector<NodeId>& selected = document.selection().nodes;
    const Box box = selected.empty() ? robustBoundsOf(*document.renderScene(), {})
                                     : boundsOf(document.scene().nodes, document.hierarchy(), selected);
    if (box.empty())
        throw Error("the scene is empty, so there is nothing to place cameras round");
    return box;
}

} // namespace sightline
