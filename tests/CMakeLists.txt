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

# The tests with these tags are labelled `heavy`: they start first, and are not run under the sanitizers. Most run
# whole suites of scenarios; a cap on memory cannot hold AddressSanitizer's terabytes of addresses.
set(heavy_tags [silicon] [suite] [removal] [tune] [browser] [memory_cap])
list(JOIN heavy_tags "," any_heavy_tag)
list(JOIN heavy_tags "~" each_heavy_tag)
set(properties
    SKIP_REGULAR_EXPRESSION "SKIPPED: "
    ENVIRONMENT "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache"
    TIMEOUT 600)
catch_discover_tests(stripesim_tests TEST_SPEC "~${each_heavy_tag}" PROPERTIES ${properties})
catch_discover_tests(stripesim_tests TEST_SPEC "${any_heavy_tag}"
    PROPERTIES ${properties} LABELS heavy COST 100 DISABLED ${STRIPESIM_SANITIZE})

add_subdirectory(benchmark)
add_subdirectory(fuzz)
