file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/fuzz/readers\\.cpp$")
add_library(tinct_test_cases OBJECT ${sources})
tinct_compile_by_folder(tinct_test_cases ${sources})
target_include_directories(tinct_test_cases PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tinct_test_cases PRIVATE
    tinct_tools tinct_library tinct_warnings Boost::headers fmt::fmt nlohmann_json::nlohmann_json
    GTest::gmock rapidcheck)
target_compile_definitions(tinct_test_cases PRIVATE TINCT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    FLEET_ADAPTER="$<TARGET_FILE:fleet_adapter>")
# The time goes into the libraries, so optimising the tests would only slow the build.
target_compile_options(tinct_test_cases PRIVATE -O0)

add_executable(tinct_tests)
target_link_libraries(tinct_tests PRIVATE tinct_test_cases)
add_dependencies(tinct_tests fleet_adapter)

include(GoogleTest)
gtest_discover_tests(tinct_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

foreach(format googletest pytest)
    add_test(NAME Exported.${format} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/harness/check
        $<TARGET_FILE:tinct> ${CMAKE_CURRENT_BINARY_DIR}/exported_${format} ${format})
endforeach()

foreach(topic limits redis saved_files writing)
    add_test(NAME Program.${topic} COMMAND /usr/bin/python3 -B -m pytest -q -p no:cacheprovider
        ${CMAKE_CURRENT_SOURCE_DIR}/program/test_${topic}.py)
    set_tests_properties(Program.${topic} PROPERTIES ENVIRONMENT TINCT=$<TARGET_FILE:tinct>)
endforeach()

if(TINCT_PYTHON)
    add_test(NAME Python COMMAND ${TINCT_PYTHON} -B -m pytest -q -p no:cacheprovider
        ${CMAKE_CURRENT_SOURCE_DIR}/python)
    set_tests_properties(Python PROPERTIES
        ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;TINCT=$<TARGET_FILE:tinct>")
endif()

# It links only with Clang. tools/scripts/fuzz builds and runs it.
add_executable(tinct_fuzz EXCLUDE_FROM_ALL fuzz/readers.cpp)
target_link_libraries(tinct_fuzz PRIVATE tinct_testgen)
target_link_options(tinct_fuzz PRIVATE -fsanitize=fuzzer)
