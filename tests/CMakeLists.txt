find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

# One program holds every test class; CTest runs it once for each *_test.cpp, as folder/name.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "^(fuzz|bench|outside)/")
add_executable(sightline_tests ${sources})
sightline_moc(sightline_tests)
set_source_files_properties(support/places.cpp PROPERTIES
    COMPILE_DEFINITIONS SIGHTLINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(sightline_tests PRIVATE sightline_ui Qt6::Test rapidcheck)
add_dependencies(sightline_tests sightline)

list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
foreach(source ${sources})
    string(REGEX REPLACE "_test\\.cpp$" "" name ${source})
    add_test(NAME ${name} COMMAND sightline_tests ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
    if(name MATCHES "^ui/") # Windows share the display's one keyboard focus and pointer.
        set_tests_properties(${name} PROPERTIES RESOURCE_LOCK display)
    endif()
endforeach()

if(UNIX)
    add_subdirectory(bench)
endif()
