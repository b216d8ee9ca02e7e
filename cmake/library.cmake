# The shared library behind <tinct/tinct.hpp>. It holds the three lower layers and shows only that
# interface, so its users need none of our dependencies' headers. Only those of
# <tinct/graph.hpp> need Boost's, and find them themselves.

file(GLOB library_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/testgen/api/*.cpp)
add_library(tinct_library SHARED ${library_sources})
tinct_compile_by_folder(tinct_library ${library_sources})
add_library(Tinct::Tinct ALIAS tinct_library)
set_target_properties(tinct_library PROPERTIES OUTPUT_NAME tinct EXPORT_NAME Tinct
    VERSION ${PROJECT_VERSION} SOVERSION 0)
target_link_libraries(tinct_library PRIVATE tinct_testgen tinct_warnings Boost::headers nlohmann_json::nlohmann_json)
# The library calls its own copy of each function, even in a program that has the layers too: each
# copy has its own record of the job that a thread works for.
target_link_options(tinct_library PRIVATE LINKER:--exclude-libs,ALL LINKER:-Bsymbolic-functions)
target_compile_definitions(tinct_library PRIVATE TINCT_VERSION="${PROJECT_VERSION}")
target_compile_features(tinct_library INTERFACE cxx_std_17)

set(public_headers ${PROJECT_BINARY_DIR}/include/public)
file(MAKE_DIRECTORY ${public_headers}/tinct)
foreach(header tinct.hpp graph.hpp)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/testgen/api/${header} ${public_headers}/tinct/${header} SYMBOLIC)
endforeach()
target_include_directories(tinct_library INTERFACE
    $<BUILD_INTERFACE:${public_headers}> $<INSTALL_INTERFACE:include>)
