# Test programs under sanitizers, built only on request.
#
# Each links its own instrumented copies of some sources ahead of the ordinary libraries and test
# objects, so the copies win. That compiles far less than a second whole build would.

function(tinct_instrument target sanitizers optimisation)
    add_library(${target} OBJECT EXCLUDE_FROM_ALL ${ARGN})
    tinct_compile_by_folder(${target} ${ARGN})
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_link_libraries(${target} PRIVATE tinct_tools Boost::headers CLI11::CLI11 fmt::fmt
        nlohmann_json::nlohmann_json pugixml::pugixml TBB::tbb)
    target_include_directories(${target} SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR} ${LEMON_INCLUDE_DIR}
        ${Z3_INCLUDE_DIR})
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS TINCT_VERSION="${PROJECT_VERSION}")
    target_compile_options(${target} PRIVATE ${optimisation} -g1 -UNDEBUG -fno-omit-frame-pointer
        -fsanitize=${sanitizers} -fno-sanitize-recover=all)
    target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <deque> <filesystem>
        <functional> <map> <memory> <mutex> <optional> <random> <set> <span> <unordered_map>
        <variant> <vector> <fmt/format.h>)
endfunction()

# tinct_add_sanitized_tests(<target> <sanitizers> <pattern of the sources to instrument>)
function(tinct_add_sanitized_tests target sanitizers pattern)
    file(GLOB_RECURSE sources RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS
        cpn/*.cpp statespace/*.cpp testgen/*.cpp tools/*.cpp)
    list(FILTER sources EXCLUDE REGEX "^(tools/programs|testgen/api)/[^/]*\\.cpp$")
    list(FILTER sources EXCLUDE REGEX "^tools/python/")
    list(FILTER sources INCLUDE REGEX "${pattern}")

    # Only the code that the tests spend their time in repays optimising.
    set(busy "^(cpn/(firing|ml/(runtime|syntax|typing|values)|net)/[^/]*$|statespace/(search|store|system))")
    set(hot ${sources})
    list(FILTER hot INCLUDE REGEX "${busy}")
    list(FILTER sources EXCLUDE REGEX "${busy}")
    tinct_instrument(${target}_hot ${sanitizers} -O1 ${hot})
    tinct_instrument(${target}_cold ${sanitizers} -O0 ${sources})

    add_executable(${target} EXCLUDE_FROM_ALL)
    target_link_libraries(${target} PRIVATE ${target}_hot ${target}_cold tinct_test_cases)
    target_link_options(${target} PRIVATE -fsanitize=${sanitizers})
endfunction()

tinct_add_sanitized_tests(tinct_asan_tests address,undefined ".")
# Only these run on several threads. A folder is one unit, so it is instrumented whole or not at all.
tinct_add_sanitized_tests(tinct_tsan_tests thread
    "^(cpn/(firing|ml/library|ml/runtime|ml/values|net)|statespace|testgen/(conformance|execute/(judge|runner|shrink)|mutation))")
