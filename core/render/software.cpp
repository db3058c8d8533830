#include "core/render/software.h"

#include "core/render/gl.h"

namespace sightline {

bool drawsInSoftware() {
    return GlAbilities::query().software;
}

} // namespace sightline
