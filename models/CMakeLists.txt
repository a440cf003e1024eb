pkg_check_modules(SystemC REQUIRED IMPORTED_TARGET GLOBAL systemc)
find_package(Boost REQUIRED)

add_library(stripesim_models STATIC)
add_library(stripesim::models ALIAS stripesim_models)
set_target_properties(stripesim_models PROPERTIES EXPORT_NAME models)
stripesim_add_sources(stripesim_models)
stripesim_limit_includes(stripesim_models models)
target_compile_features(stripesim_models PUBLIC cxx_std_20)
target_include_directories(stripesim_models PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
# Debian builds SystemC as C++17, and its link-time version check compares this macro.
target_compile_definitions(stripesim_models PUBLIC SC_CPLUSPLUS=201703L)
target_link_libraries(stripesim_models PUBLIC PkgConfig::SystemC PRIVATE $<BUILD_INTERFACE:Boost::headers>)
# The models are the simulator's inner loop: unoptimised, even the tests would take too long.
target_compile_options(stripesim_models PRIVATE $<$<NOT:$<CONFIG:Release,Debug>>:-O2>)
stripesim_sanitize(stripesim_models -O1)
# What the compiler inlines depends on the unit, and the models' speed is measured with a unit for each folder.
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT STRIPESIM_SANITIZE)
    set_target_properties(stripesim_models PROPERTIES UNITY_BUILD_MODE GROUP)
endif()
# The routers count bits all the time, and the baseline x86-64 has no instruction for it.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    target_compile_options(stripesim_models PRIVATE -mpopcnt)
endif()
