if(MSVC)
    add_compile_options(/W4 /utf-8)
else()
    # Designated initialisers leave members at their defaults on purpose.
    add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
    # A unity build includes sources, which GCC then takes for headers that leak their anonymous namespaces.
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    # GCC 12 sees uninitialised members in the clean-up that it writes for a nested aggregate, as in Scene{.up = up}.
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        add_compile_options(-Wno-maybe-uninitialized)
    endif()
endif()

# sightline_library(name [EXCLUDE regex] [PUBLIC libraries...] [PRIVATE libraries...])
# Makes the static library sightline_<name> from every source in and below the current folder.
function(sightline_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" EXCLUDE "PUBLIC;PRIVATE")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    if(arg_EXCLUDE)
        list(FILTER sources EXCLUDE REGEX ${arg_EXCLUDE})
    endif()
    add_library(sightline_${name} STATIC ${sources})
    set_target_properties(sightline_${name} PROPERTIES LINKER_LANGUAGE CXX)
    target_include_directories(sightline_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    target_link_libraries(sightline_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# sightline_resources(target pattern): embeds the files of resources/ that match, under ":/".
function(sightline_resources target pattern)
    file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/${pattern})
    if(files)
        string(MAKE_C_IDENTIFIER ${pattern} name)
        qt_add_resources(${target} ${name} PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${files})
    endif()
endfunction()

# sightline_moc(target): runs moc, also on a header that a glob has newly found, which AUTOMOC alone overlooks.
function(sightline_moc target)
    set_target_properties(${target} PROPERTIES AUTOMOC ON)
    file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/timestamp)
endfunction()
