#pragma once

#include "core/scene/property.h"
#include "core/scene/render_settings.h"

// What the World tab shows of the stored properties, and when. A hidden value is still kept and saved.
namespace sightline {

/// The kind of light, and for a sky how its sun is set.
Properties<Environment> lightKindRows();
/// The rest.
Properties<Environment> environmentRows();
Properties<RenderSettings> renderSettingsRows();

} // namespace sightline
