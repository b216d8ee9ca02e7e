# tinct_compile_by_folder(<target> <sources>...) compiles the sources of each folder as one unit.
#
# Most of a small file's time goes into the standard library's templates, and a unit pays for them
# once. So the files of one folder must not give one name to two things.
function(tinct_compile_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${TINCT_UNITY} UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        # The machine is only fast with its heap inlined.
        string(REPLACE ml/values ml/runtime folder ${folder})
        string(MAKE_C_IDENTIFIER ${folder} unit)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
    endforeach()
endfunction()

# tinct_add_layer(<folder> <target>) builds every source under the folder into a static library.
#
# A layer's include path holds a link to its own folder and nothing else. So it sees only the
# layers that it links, and an include that points up the list does not compile.
function(tinct_add_layer folder target)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/(tools/programs|testgen/api)/[^/]*\\.cpp$")
    list(FILTER sources EXCLUDE REGEX "/tools/python/(native/)?[^/]*\\.cpp$")
    add_library(${target} STATIC ${sources})
    tinct_compile_by_folder(${target} ${sources})
    # The shared library holds the layers. Hidden names keep that from slowing calls within them.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON
        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

    set(include_root ${PROJECT_BINARY_DIR}/include/${folder})
    file(MAKE_DIRECTORY ${include_root})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${include_root}/${folder} SYMBOLIC)
    target_include_directories(${target} PUBLIC ${include_root})
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_link_libraries(${target} PRIVATE tinct_warnings fmt::fmt)
endfunction()

# tinct_embed(<target> <file> <function>) compiles a text file into `std::string_view function()`.
function(tinct_embed target file function)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    set(source ${PROJECT_BINARY_DIR}/embedded/${function}.cpp)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded_text.cpp.in ${source} @ONLY)
    target_sources(${target} PRIVATE ${source})
endfunction()
