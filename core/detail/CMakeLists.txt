find_package(meshoptimizer REQUIRED)

sightline_library(detail PUBLIC sightline_scene PRIVATE meshoptimizer::meshoptimizer Threads::Threads)
