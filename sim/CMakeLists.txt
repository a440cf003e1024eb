find_package(fmt REQUIRED)
find_package(tomlplusplus REQUIRED)

# The part that other projects link beside the models, to load a chip's constants.
set(preset_sources "^(document|presets)/|^support/(data_folder|files|names)\\.cpp$")
add_library(stripesim_presets STATIC)
add_library(stripesim::presets ALIAS stripesim_presets)
set_target_properties(stripesim_presets PROPERTIES EXPORT_NAME presets)
stripesim_add_sources(stripesim_presets ONLY "${preset_sources}" EXCLUDE "_json\\.cpp$")
target_link_libraries(stripesim_presets PUBLIC stripesim_models PRIVATE fmt::fmt tomlplusplus::tomlplusplus)
target_compile_options(stripesim_presets PRIVATE $<$<CONFIG:Release>:-O2>)
file(RELATIVE_PATH data_from_program /${CMAKE_INSTALL_BINDIR} /${stripesim_data_dir})
target_compile_definitions(stripesim_presets PRIVATE STRIPESIM_DATA_FROM_PROGRAM="${data_from_program}" INTERFACE
    $<INSTALL_INTERFACE:STRIPESIM_DATA_FOLDER="$<INSTALL_PREFIX>/${stripesim_data_dir}">
    $<BUILD_INTERFACE:$<$<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>:STRIPESIM_DATA_FOLDER="${PROJECT_SOURCE_DIR}">>)
set_source_files_properties(support/data_folder.cpp PROPERTIES
    COMPILE_DEFINITIONS STRIPESIM_DATA_FOLDER="${PROJECT_SOURCE_DIR}")
if(NOT STRIPESIM_PROGRAM)
    return()
endif()

find_package(Boost REQUIRED COMPONENTS filesystem)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(Lua REQUIRED IMPORTED_TARGET lua5.4-c++)
pkg_check_modules(Elf REQUIRED IMPORTED_TARGET libelf libdw)
pkg_check_modules(XxHash REQUIRED IMPORTED_TARGET libxxhash)

add_library(stripesim_sim STATIC)
stripesim_add_sources(stripesim_sim EXCLUDE "^[^/]*$|${preset_sources}")
stripesim_add_sources(stripesim_sim ONLY "^(document|presets)/.*_json\\.cpp$")
target_link_libraries(stripesim_sim
    PUBLIC stripesim_presets fmt::fmt nlohmann_json::nlohmann_json
    PRIVATE Boost::filesystem CLI11::CLI11 Threads::Threads PkgConfig::Lua PkgConfig::Elf PkgConfig::XxHash)
# Time goes into the models: here -O3 would only make the build longer.
target_compile_options(stripesim_sim PRIVATE $<$<CONFIG:Release>:-O2>)
set_source_files_properties(support/version.cpp PROPERTIES
    COMPILE_DEFINITIONS STRIPESIM_VERSION="${PROJECT_VERSION}")

add_executable(stripesim)
stripesim_add_sources(stripesim EXCLUDE "/")
target_link_libraries(stripesim PRIVATE stripesim_sim)
set_target_properties(stripesim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
