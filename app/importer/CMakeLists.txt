# A program of its own, so that Assimp's crashes cost nothing and the editor starts without loading it.
find_package(assimp REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sightline-importer ${sources})
target_link_libraries(sightline-importer PRIVATE sightline_io assimp::assimp)
install(TARGETS sightline-importer DESTINATION libexec/sightline)
