# What `cmake --install` and `cpack` give. Nothing in it holds the prefix, so it can be moved.
include(CMakePackageConfigHelpers)

install(TARGETS stripesim)
install(TARGETS stripesim_adapter stripesim_ttsim DESTINATION lib/stripesim)
install(DIRECTORY kernels scenarios DESTINATION ${stripesim_data_dir})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)

install(TARGETS stripesim_models stripesim_support stripesim_presets EXPORT stripesim-targets INCLUDES DESTINATION ${stripesim_include_dir})
install(DIRECTORY models DESTINATION ${stripesim_include_dir} FILES_MATCHING PATTERN *.hpp)
foreach(header support/document/setting presets/presets support/data_folder support/input_error)
    get_filename_component(folder ${header} DIRECTORY)
    install(FILES sim/${header}.hpp DESTINATION ${stripesim_include_dir}/sim/${folder})
endforeach()

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/stripesim)
write_basic_package_version_file(stripesim-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT stripesim-targets NAMESPACE stripesim:: DESTINATION ${package_dir})
install(FILES sim/stripesim-config.cmake ${PROJECT_BINARY_DIR}/stripesim-config-version.cmake DESTINATION ${package_dir})

# Each release names the cross libstdc++ after its GCC, and kernels need the one that matches their compiler.
find_program(kernel_gcc riscv64-unknown-elf-g++ NO_CACHE)
set(kernel_gcc_version ${CMAKE_CXX_COMPILER_VERSION})
if(kernel_gcc)
    execute_process(COMMAND ${kernel_gcc} -dumpversion OUTPUT_VARIABLE kernel_gcc_version)
endif()
string(REGEX MATCH "^[0-9]+" kernel_gcc_major "${kernel_gcc_version}")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The stripesim project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Simulator of data movement on Tenstorrent chips")
set(CPACK_PACKAGE_DESCRIPTION "Runs unchanged dataflow kernels on a simulated NoC and DRAM, and tells how long
they take, what limits them and which striping policy is best.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "gcc-riscv64-unknown-elf, picolibc-riscv64-unknown-elf, libstdc++-${kernel_gcc_major}-dev-riscv64-cross")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, pkg-config, libsystemc-dev, libfmt-dev, libtomlplusplus-dev")
include(CPack)
