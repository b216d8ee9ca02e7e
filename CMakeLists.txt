cmake_minimum_required(VERSION 3.22)
project(Tinct VERSION 0.2.0 LANGUAGES CXX
    DESCRIPTION "A Coloured Petri net engine and test generator")

option(TINCT_TESTS "Build the tests" ON)
option(TINCT_WERROR "Treat warnings as errors" OFF)
option(TINCT_MPI "Build tinct-mpi, which searches on several machines" OFF)
option(TINCT_UNITY "Compile the sources of each folder together, which is much faster" ON)
set(TINCT_PYTHON "" CACHE STRING "The interpreter to build the package in build/python for, if any")

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
    if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
        set(CMAKE_CXX_COMPILER_LAUNCHER "")
    endif()
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

include(cmake/warnings.cmake)
include(cmake/layers.cmake)

find_package(Boost 1.74 REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(lemon REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(TBB REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(Z3_INCLUDE_DIR z3++.h REQUIRED)
find_library(Z3_LIBRARY z3 REQUIRED)

tinct_add_layer(cpn tinct_cpn)
target_link_libraries(tinct_cpn PRIVATE Boost::headers pugixml::pugixml)
tinct_embed(tinct_cpn ${PROJECT_SOURCE_DIR}/cpn/ml/library/basis.sml basis_text)
tinct_embed(tinct_cpn ${PROJECT_SOURCE_DIR}/cpn/ml/library/cpn_tools.sml cpn_tools_library_text)
tinct_embed(tinct_cpn ${PROJECT_SOURCE_DIR}/cpn/ml/library/calendar.sml calendar_text)
tinct_embed(tinct_cpn ${PROJECT_SOURCE_DIR}/cpn/ml/library/outside.sml outside_text)
target_include_directories(tinct_cpn SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

tinct_add_layer(statespace tinct_statespace)
target_link_libraries(tinct_statespace PUBLIC tinct_cpn PRIVATE Boost::headers TBB::tbb ${Z3_LIBRARY})
target_include_directories(tinct_statespace SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR} ${Z3_INCLUDE_DIR})

tinct_add_layer(testgen tinct_testgen)
target_link_libraries(tinct_testgen PUBLIC tinct_statespace
    PRIVATE nlohmann_json::nlohmann_json ${LEMON_LIBRARY})
target_include_directories(tinct_testgen SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR} ${LEMON_INCLUDE_DIR})
tinct_embed(tinct_testgen ${PROJECT_SOURCE_DIR}/testgen/execute/harness/suite_test.cpp.in
    googletest_driver_text)
tinct_embed(tinct_testgen ${PROJECT_SOURCE_DIR}/testgen/execute/harness/test_suite.py.in pytest_driver_text)
# LEMON uses members of std::allocator that C++20 has removed.
set_source_files_properties(testgen/generate/graph/minimal/flow.cpp PROPERTIES
    COMPILE_OPTIONS -std=c++17 SKIP_PRECOMPILE_HEADERS ON)

include(cmake/library.cmake)

# A project that fetches this one gets the library alone.
if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

find_package(CLI11 REQUIRED)
tinct_add_layer(tools tinct_tools)
target_link_libraries(tinct_tools PUBLIC tinct_testgen PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(tinct_tools PRIVATE TINCT_VERSION="${PROJECT_VERSION}")
tinct_embed(tinct_tools ${PROJECT_SOURCE_DIR}/tools/render/html/player.html report_player_text)
foreach(name page tables player drawings)
    tinct_embed(tinct_tools ${PROJECT_SOURCE_DIR}/tools/render/html/style/${name}.css ${name}_style_text)
endforeach()
foreach(name elements playback agents views marks zoom panels search address theme controls)
    tinct_embed(tinct_tools ${PROJECT_SOURCE_DIR}/tools/render/html/script/${name}.js ${name}_script_text)
endforeach()
# This layer only words the results, and fully optimised it takes a fifth of the build.
target_compile_options(tinct_tools PRIVATE $<$<CONFIG:Release>:-O1>)

add_library(tinct_process OBJECT tools/programs/process.cpp)
target_link_libraries(tinct_process PUBLIC tinct_tools tinct_warnings)
add_executable(tinct tools/programs/tinct.cpp)
target_link_libraries(tinct PRIVATE tinct_process)

if(TINCT_MPI)
    set(MPI_CXX_SKIP_MPICXX ON)
    find_package(MPI REQUIRED COMPONENTS CXX)
    add_executable(tinct-mpi tools/programs/tinct_mpi.cpp tools/programs/mpi_ranks.cpp)
    target_link_libraries(tinct-mpi PRIVATE tinct_process MPI::MPI_CXX)
endif()

if(TINCT_PYTHON OR TINCT_WHEEL_HEADERS)
    include(cmake/python.cmake)
endif()

add_subdirectory(docs/examples/trolleys EXCLUDE_FROM_ALL)
include(cmake/install.cmake)

if(TINCT_TESTS)
    find_package(GTest REQUIRED)
    find_package(rapidcheck REQUIRED)
    enable_testing()
    add_subdirectory(tests)
    include(cmake/sanitizers.cmake)
endif()
