find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)
include(Catch)

add_library(stripesim_test_support STATIC)
stripesim_add_sources(stripesim_test_support ONLY "^support/")
target_link_libraries(stripesim_test_support PUBLIC stripesim_machine Catch2::Catch2 rapidcheck)
target_compile_options(stripesim_test_support PUBLIC -O0)
set_source_files_properties(support/paths.cpp PROPERTIES
    COMPILE_DEFINITIONS STRIPESIM_PROGRAM="${PROJECT_BINARY_DIR}/stripesim")

# The chip's unit tests are a program of their own, so that a change to a model waits for none of the rest.
set(model_tests "^models/(chip|clock|coprocessor|dram|floor_plan|memory|niu|noc|pcie|riscv|tensix)/")
add_executable(stripesim_model_tests)
stripesim_add_sources(stripesim_model_tests ONLY "${model_tests}")
target_link_libraries(stripesim_model_tests PRIVATE stripesim_test_support Catch2::Catch2WithMain)

# Folders named `data` hold code for the simulated cores, which the tests compile themselves.
add_executable(stripesim_tests)
stripesim_add_sources(stripesim_tests EXCLUDE "(^|/)data/|^(fuzz|benchmark|support)/|${model_tests}")
target_link_libraries(stripesim_tests PRIVATE stripesim_test_support stripesim_cli Catch2::Catch2WithMain)
add_dependencies(stripesim_tests stripesim)

# The tests with these tags are labelled `heavy`: they start first, and are not run under the sanitizers. Most run
# whole suites of scenarios, or ttnn; a cap on memory cannot hold AddressSanitizer's terabytes of addresses.
set(heavy_tags [silicon] [suite] [removal] [tune] [browser] [memory_cap] [ttnn] [readers])
list(JOIN heavy_tags "," any_heavy_tag)
list(JOIN heavy_tags "~" each_heavy_tag)
set(properties
    SKIP_REGULAR_EXPRESSION "SKIPPED: "
    ENVIRONMENT "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache"
    TIMEOUT 600)
catch_discover_tests(stripesim_model_tests PROPERTIES ${properties})
catch_discover_tests(stripesim_tests TEST_SPEC "~${each_heavy_tag}" PROPERTIES ${properties})
catch_discover_tests(stripesim_tests TEST_SPEC "${any_heavy_tag}"
    PROPERTIES ${properties} LABELS heavy COST 100 DISABLED ${STRIPESIM_SANITIZE})

set(unit_files arithmetic conversion float_reference lanes macro movement moves unpackers)
list(JOIN unit_files "_test],[#" unit_files)
foreach(simd baseline avx2)
    add_test(NAME units_with_${simd} COMMAND stripesim_model_tests "-#" "[#${unit_files}_test]")
    set_tests_properties(units_with_${simd} PROPERTIES ENVIRONMENT STRIPESIM_TEST_SIMD=${simd})
endforeach()

add_subdirectory(benchmark)
add_subdirectory(fuzz)
