cmake_minimum_required(VERSION 3.22)
project(UsesTinct CXX)

# Either way gives the target Tinct::Tinct.
if(TINCT_SOURCE)
    include(FetchContent)
    FetchContent_Declare(Tinct SOURCE_DIR ${TINCT_SOURCE})
    FetchContent_MakeAvailable(Tinct)
else()
    find_package(Tinct 0.1 REQUIRED)
endif()

add_executable(example example.cpp)
target_link_libraries(example PRIVATE Tinct::Tinct)

# Only <tinct/graph.hpp> needs Boost.
find_package(Boost 1.74 CONFIG)
if(Boost_FOUND)
    add_executable(graph_example graph_example.cpp)
    target_link_libraries(graph_example PRIVATE Tinct::Tinct Boost::headers)
endif()
