find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp cli/*.cpp)
add_executable(sightline ${sources})
target_compile_definitions(sightline PRIVATE SIGHTLINE_VERSION="${PROJECT_VERSION}")
target_link_libraries(sightline PRIVATE sightline_ui CLI11::CLI11)
add_dependencies(sightline sightline-importer)
