find_package(embree REQUIRED)

sightline_library(trace PUBLIC sightline_world PRIVATE sightline_lod embree)
target_compile_definitions(sightline_trace PRIVATE SIGHTLINE_EMBREE_VERSION=${embree_VERSION_MAJOR})
if(NOT MSVC) # Paths are made of small functions, which must be inlined, and of square roots.
    target_compile_options(sightline_trace PRIVATE $<$<CONFIG:Release>:-O3> -fno-math-errno -fno-semantic-interposition)
endif()
