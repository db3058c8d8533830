# A program of its own, so that a crash in Assimp or Draco costs nothing and the editor starts without them.
find_package(assimp REQUIRED)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sightline-importer ${sources})
target_link_libraries(sightline-importer PRIVATE sightline_io assimp::assimp PkgConfig::draco)
install(TARGETS sightline-importer DESTINATION libexec/sightline)
