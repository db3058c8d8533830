cmake_minimum_required(VERSION 3.25)
project(Sightline VERSION 0.1.0 DESCRIPTION "A scene editor built round its cameras" LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

option(SIGHTLINE_TESTS "Build the tests" ON)

include(GNUInstallDirs)
include(cmake/Library.cmake)

find_package(glm REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Concurrent Core Gui OpenGLWidgets Svg Widgets)
find_package(Threads REQUIRED)

foreach(part camera support scene geometry detail io render output navigation document)
    add_subdirectory(core/${part})
endforeach()
add_subdirectory(ui)
add_subdirectory(app)
include(cmake/Install.cmake)

if(SIGHTLINE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
