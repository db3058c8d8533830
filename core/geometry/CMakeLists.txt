find_package(embree REQUIRED)

sightline_library(geometry PUBLIC sightline_scene PRIVATE sightline_support embree Qt6::Core)
target_compile_definitions(sightline_geometry PRIVATE SIGHTLINE_EMBREE_VERSION=${embree_VERSION_MAJOR})
