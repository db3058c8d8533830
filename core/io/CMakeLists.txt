find_package(meshoptimizer REQUIRED)
find_package(FastFloat REQUIRED)
find_package(yaml-cpp REQUIRED)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET GLOBAL draco)

sightline_library(io
    PUBLIC sightline_scene nlohmann_json::nlohmann_json Qt6::Core
    PRIVATE FastFloat::fast_float meshoptimizer::meshoptimizer PkgConfig::draco Qt6::Gui
            $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

# The program that readModel runs for the formats that Assimp reads.
add_subdirectory(${PROJECT_SOURCE_DIR}/app/importer importer)
