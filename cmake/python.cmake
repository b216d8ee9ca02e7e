# The Python package. TINCT_PYTHON names the interpreter for build/python, and TINCT_WHEEL_HEADERS
# those of the one for a wheel, so that making a wheel leaves a developer's choice alone.

find_path(PYBIND11_INCLUDE_DIR pybind11/pybind11.h REQUIRED)
set(python_folder ${PROJECT_SOURCE_DIR}/tools/python)

# The time goes into the layers, so optimising these would only slow the build.
add_library(tinct_python_settings INTERFACE)
target_link_libraries(tinct_python_settings INTERFACE tinct_tools tinct_warnings)
target_compile_options(tinct_python_settings INTERFACE
    -O0 -fPIC -fvisibility=hidden -fvisibility-inlines-hidden)

file(GLOB native_sources CONFIGURE_DEPENDS ${python_folder}/native/*.cpp)
add_library(tinct_python_commands STATIC EXCLUDE_FROM_ALL ${native_sources})
tinct_compile_by_folder(tinct_python_commands ${native_sources})
target_link_libraries(tinct_python_commands PRIVATE
    tinct_python_settings fmt::fmt nlohmann_json::nlohmann_json)

# tinct_add_python_module(<target> <Python's headers> <folder> <suffix>)
function(tinct_add_python_module target headers folder suffix)
    add_library(${target} MODULE ${python_folder}/module.cpp)
    # With one symbol for both targets, ccache compiles the module once.
    set_target_properties(${target} PROPERTIES OUTPUT_NAME _native PREFIX "" SUFFIX ${suffix}
        LIBRARY_OUTPUT_DIRECTORY ${folder} DEFINE_SYMBOL tinct_python_EXPORTS)
    target_include_directories(${target} SYSTEM PRIVATE ${headers} ${PYBIND11_INCLUDE_DIR})
    target_compile_definitions(${target} PRIVATE TINCT_VERSION="${PROJECT_VERSION}")
    target_link_libraries(${target} PRIVATE tinct_python_commands tinct_python_settings)
    target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL)
endfunction()

function(tinct_python_setting variable name)
    execute_process(COMMAND ${TINCT_PYTHON} -c "import sysconfig; print(sysconfig.get_config_var('${name}'))"
        OUTPUT_VARIABLE value OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    set(${variable} ${value} PARENT_SCOPE)
endfunction()

if(TINCT_PYTHON)
    set(package ${PROJECT_BINARY_DIR}/python/tinct)
    tinct_python_setting(headers INCLUDEPY)
    tinct_python_setting(suffix EXT_SUFFIX)
    tinct_add_python_module(tinct_python ${headers} ${package} ${suffix})

    file(MAKE_DIRECTORY ${package})
    file(GLOB files RELATIVE ${python_folder}/tinct CONFIGURE_DEPENDS
        ${python_folder}/tinct/*.py ${python_folder}/tinct/*.pyi ${python_folder}/tinct/py.typed)
    foreach(file IN LISTS files)
        file(CREATE_LINK ${python_folder}/tinct/${file} ${package}/${file} SYMBOLIC)
    endforeach()
endif()

if(TINCT_WHEEL_HEADERS)
    tinct_add_python_module(tinct_wheel ${TINCT_WHEEL_HEADERS} ${PROJECT_BINARY_DIR}/wheel .so)
    set_target_properties(tinct_wheel PROPERTIES EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF)
    target_link_options(tinct_wheel PRIVATE -s)
endif()
