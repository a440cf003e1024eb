add_executable(stripesim_benchmark)
stripesim_add_sources(stripesim_benchmark EXCLUDE "^(data|ttsim)/")
target_link_libraries(stripesim_benchmark PRIVATE stripesim_study)
target_compile_options(stripesim_benchmark PRIVATE -O0)

add_subdirectory(ttsim)
