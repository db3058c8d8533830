#pragma once

#include "core/scene/node.h"
#include "core/scene/placement.h"
#include "core/scene/property.h"

// What the Object panel shows of a node and the scene file stores. A setter may change properties after its own.
namespace sightline {

const Properties<Placement>& placementProperties();
const Properties<Shape>& shapeProperties();
const Properties<Light>& lightProperties();
const Properties<Node>& cameraGroupProperties();
/// All but the maps.
const Properties<Material>& materialProperties();
/// All but the image.
const Properties<Texture>& textureProperties();

/// A light that shows well in a room: 3 lux for a sun, else 20 candela.
Light defaultLight(Light::Kind kind);

/// Null takes the map off. An image with transparency makes the material blend.
void setColorImage(Material& material, std::shared_ptr<const Image> image);

} // namespace sightline
