#pragma once

#include "core/scene/render_scene.h"
#include "core/scene/render_settings.h"

// How a scene's own lights weigh against what surrounds it.
namespace sightline {

/// What a light gives at a distance that is typical of the render scene.
double typicalLux(const PlacedLight& light, const RenderScene& renderScene);
/// Zero without lights.
double brightestTypicalLux(const RenderScene& renderScene);

/// With unit directions. Beside the scene's own lights, the studio's only keep the shade readable.
StudioLights dimmedStudio(StudioLights studio, const RenderScene& renderScene);

} // namespace sightline
