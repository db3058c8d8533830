# A program of its own, so that a crash in Assimp or Draco costs nothing and the editor starts without them.
find_package(assimp REQUIRED)
# Draco's own pkg-config file names folders that do not exist.
find_path(DRACO_INCLUDE_DIR draco/compression/decode.h REQUIRED)
find_library(DRACO_LIBRARY draco REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sightline-importer ${sources})
target_include_directories(sightline-importer SYSTEM PRIVATE ${DRACO_INCLUDE_DIR})
target_link_libraries(sightline-importer PRIVATE sightline_io assimp::assimp ${DRACO_LIBRARY})
install(TARGETS sightline-importer DESTINATION libexec/sightline)
