# tinct_add_layer(<folder> <target>) builds every source under the folder into a static library.
#
# A layer's include path holds a link to its own folder and nothing else. So it sees only the
# layers that it links, and an include that points up the list does not compile.
function(tinct_add_layer folder target)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${target} STATIC ${sources})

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
