# Gives stripesim::models and stripesim::presets.
include(CMakeFindDependencyMacro)
find_dependency(PkgConfig)
find_dependency(fmt)
find_dependency(tomlplusplus)
pkg_check_modules(SystemC REQUIRED IMPORTED_TARGET systemc)

include(${CMAKE_CURRENT_LIST_DIR}/stripesim-targets.cmake)
