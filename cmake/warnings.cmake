# Compiler settings for the project's own targets.

add_library(tinct_warnings INTERFACE)
target_compile_options(tinct_warnings INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers
    $<$<BOOL:${TINCT_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC 12 raises these falsely inside std::string and std::optional.
    target_compile_options(tinct_warnings INTERFACE -Wno-restrict -Wno-maybe-uninitialized)
endif()
