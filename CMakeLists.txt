cmake_minimum_required(VERSION 3.22)
project(stripesim VERSION 0.1.0 LANGUAGES CXX)

option(STRIPESIM_PROGRAM "Build the program, and not only the models and presets" ${PROJECT_IS_TOP_LEVEL})
option(STRIPESIM_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(STRIPESIM_WERROR "Treat warnings as errors" OFF)
option(STRIPESIM_SANITIZE "Build the libraries and the program with ASan and UBSan" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The coprocessor's arithmetic is vectorised a unit at a time.
if(NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
endif()

find_package(PkgConfig REQUIRED)
include(GNUInstallDirs)
set(stripesim_data_dir ${CMAKE_INSTALL_DATADIR}/stripesim)
set(stripesim_include_dir ${CMAKE_INSTALL_INCLUDEDIR}/stripesim)

# Gives `target` every source under the current folder, or those that match ONLY, but none that match EXCLUDE.
# In a unity build each sub-folder is one unit, which suits editing. CMAKE_UNITY_BUILD_BATCH_SIZE asks for larger
# units, which suit a build from nothing; so private names must be unique within a target.
function(stripesim_add_sources target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "ONLY;EXCLUDE" "")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
    if(arg_ONLY)
        list(FILTER sources INCLUDE REGEX "${arg_ONLY}")
    endif()
    if(arg_EXCLUDE)
        list(FILTER sources EXCLUDE REGEX "${arg_EXCLUDE}")
    endif()
    foreach(source IN LISTS sources)
        get_filename_component(folder ${source} DIRECTORY)
        string(MAKE_C_IDENTIFIER "${folder}" group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${group}")
    endforeach()
    target_sources(${target} PRIVATE ${sources})
    if(NOT DEFINED CMAKE_UNITY_BUILD_BATCH_SIZE)
        set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    endif()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion $<$<BOOL:${STRIPESIM_WERROR}>:-Werror>)
    # GCC takes each source of a unity file for a header, and so warns of its private types.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# Fails the build if a file in the first of the folders includes one that is under none of them, and is not one of
# them with `.hpp` added. Those that use `target` may include the same.
function(stripesim_limit_includes target own)
    set(visible ${own} ${ARGN})
    list(REMOVE_DUPLICATES visible)
    set_target_properties(${target} PROPERTIES STRIPESIM_VISIBLE "${visible}")
    list(JOIN visible "|" pattern)
    file(GLOB_RECURSE files ${PROJECT_SOURCE_DIR}/${own}/*.cpp ${PROJECT_SOURCE_DIR}/${own}/*.hpp)
    set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${target}.includes)
    add_custom_command(OUTPUT ${stamp} DEPENDS ${files} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM
        COMMAND ${CMAKE_COMMAND} "-DVISIBLE=(${pattern})" -P sim/check_includes.cmake
        COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
        COMMENT "Checking what ${own} includes")
    add_custom_target(${target}_includes DEPENDS ${stamp})
    add_dependencies(${target} ${target}_includes)
endfunction()

# Under STRIPESIM_SANITIZE, compiles `target` with the sanitizers and these options. The tests' own code is left as
# it is, so that ccache serves it from the ordinary build.
function(stripesim_sanitize target)
    if(STRIPESIM_SANITIZE)
        target_compile_options(${target} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all -g1 ${ARGN})
        target_link_options(${target} PUBLIC -fsanitize=address,undefined)
    endif()
endfunction()

add_subdirectory(models)
add_subdirectory(sim)
if(STRIPESIM_PROGRAM)
    include(sim/install.cmake)
endif()
if(STRIPESIM_PROGRAM AND STRIPESIM_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
