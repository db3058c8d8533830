#pragma once

#include "core/io/models/model_source.h"

// Older formats keep each property of a material in a picture of its own; glTF's materials share pictures.
namespace sightline {

/// Any of these may be null.
struct SeparateMaps {
    ImagePtr color;
    ImagePtr opacity;
    ImagePtr metallic;
    ImagePtr roughness;
    ImagePtr normal;
    ImagePtr bump; ///< Used if it is really a normal map, as many exporters have it.
    ImagePtr emission;
};

/// Each map replaces the material's number or colour, as in the programs that write such files.
void applyMaps(const SeparateMaps& maps, Material& material, Warnings& warnings);

/// From the exponent of a Phong highlight, between 0 and 1000.
float roughnessOfShininess(double exponent);

} // namespace sightline
