find_package(Boost REQUIRED COMPONENTS filesystem)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(Lua REQUIRED IMPORTED_TARGET lua5.4-c++)
pkg_check_modules(Elf REQUIRED IMPORTED_TARGET libelf libdw)
pkg_check_modules(XxHash REQUIRED IMPORTED_TARGET libxxhash)

add_library(stripesim_sim STATIC)
stripesim_add_sources(stripesim_sim EXCLUDE "^[^/]*$")
target_link_libraries(stripesim_sim
    PUBLIC stripesim_models fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus
    PRIVATE Boost::filesystem CLI11::CLI11 Threads::Threads PkgConfig::Lua PkgConfig::Elf PkgConfig::XxHash)
# Time goes into the models: here -O3 would only make the build longer.
target_compile_options(stripesim_sim PRIVATE $<$<CONFIG:Release>:-O2>)
set_source_files_properties(support/data_folder.cpp PROPERTIES
    COMPILE_DEFINITIONS STRIPESIM_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
set_source_files_properties(support/version.cpp PROPERTIES
    COMPILE_DEFINITIONS STRIPESIM_VERSION="${PROJECT_VERSION}")

add_executable(stripesim)
stripesim_add_sources(stripesim EXCLUDE "/")
target_link_libraries(stripesim PRIVATE stripesim_sim)
set_target_properties(stripesim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
