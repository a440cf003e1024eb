cmake_minimum_required(VERSION 3.22)
project(tlm_initiator LANGUAGES CXX)

set(STRIPESIM_GIT_URL "" CACHE STRING "Build stripesim from this repository instead of finding it installed")
set(STRIPESIM_GIT_TAG main CACHE STRING "The branch, tag or commit to build")

if(STRIPESIM_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(stripesim GIT_REPOSITORY ${STRIPESIM_GIT_URL} GIT_TAG ${STRIPESIM_GIT_TAG})
    FetchContent_MakeAvailable(stripesim)
else()
    find_package(stripesim REQUIRED)
endif()

add_executable(tlm_initiator main.cpp)
target_link_libraries(tlm_initiator PRIVATE stripesim::models stripesim::presets)
