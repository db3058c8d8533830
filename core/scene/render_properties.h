#pragma once

#include "core/scene/property.h"
#include "core/scene/render_settings.h"

namespace sightline {

const Properties<RenderSettings>& renderSettingsProperties();
const Properties<Environment>& environmentProperties();

} // namespace sightline
