find_package(embree REQUIRED)

sightline_library(geometry PUBLIC sightline_scene PRIVATE embree)
target_compile_definitions(sightline_geometry PRIVATE SIGHTLINE_EMBREE_VERSION=${embree_VERSION_MAJOR})
