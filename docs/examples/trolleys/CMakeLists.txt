add_library(fleet STATIC fleet.cpp)
target_include_directories(fleet PUBLIC .)
target_compile_features(fleet PUBLIC cxx_std_20)

add_executable(fleet_adapter adapter.cpp)
target_link_libraries(fleet_adapter PRIVATE fleet nlohmann_json::nlohmann_json tinct_warnings)
set_target_properties(fleet_adapter PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
