find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)
include(Catch)

# Folders named `data` hold code for the simulated cores, which the tests compile themselves.
add_executable(stripesim_tests)
stripesim_add_sources(stripesim_tests EXCLUDE "(^|/)data/|^(fuzz|benchmark)/")
target_link_libraries(stripesim_tests PRIVATE stripesim_sim Catch2::Catch2WithMain rapidcheck)
target_compile_options(stripesim_tests PRIVATE -O0)
add_dependencies(stripesim_tests stripesim)
set_source_files_properties(support/paths.cpp PROPERTIES
    COMPILE_DEFINITIONS STRIPESIM_PROGRAM="$<TARGET_FILE:stripesim>")

catch_discover_tests(stripesim_tests PROPERTIES
    SKIP_REGULAR_EXPRESSION "SKIPPED: "
    ENVIRONMENT "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache"
    TIMEOUT 600)

add_subdirectory(benchmark)
add_subdirectory(fuzz)
