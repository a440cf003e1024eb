# A libFuzzer program for each source here. They need Clang, and are built only when named:
#     CXX=clang++ CXXFLAGS="-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all" \
#         cmake -B build/fuzz -DCMAKE_BUILD_TYPE=Debug -DCMAKE_UNITY_BUILD=ON
#     cmake --build build/fuzz --target scenario_fuzzer
file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source IN LISTS fuzzers)
    get_filename_component(fuzzer ${source} NAME_WE)
    add_executable(${fuzzer} EXCLUDE_FROM_ALL ${source})
    set_target_properties(${fuzzer} PROPERTIES UNITY_BUILD OFF)
    target_link_libraries(${fuzzer} PRIVATE stripesim_study)
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
endforeach()
target_sources(guest_code_fuzzer PRIVATE ../sim/observe/guest_code.cpp)
