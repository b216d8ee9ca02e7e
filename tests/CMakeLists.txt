find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(tinct_tests ${sources})
target_include_directories(tinct_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tinct_tests PRIVATE
    tinct_tools tinct_warnings Boost::headers fmt::fmt nlohmann_json::nlohmann_json
    GTest::gmock rapidcheck)
target_compile_definitions(tinct_tests PRIVATE TINCT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The time goes into the libraries, so optimising the tests would only slow the build.
target_compile_options(tinct_tests PRIVATE -O0)

include(GoogleTest)
gtest_discover_tests(tinct_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
