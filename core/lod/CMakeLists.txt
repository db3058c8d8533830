find_package(meshoptimizer REQUIRED)

sightline_library(lod PUBLIC sightline_scene PRIVATE meshoptimizer::meshoptimizer)
