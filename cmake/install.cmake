# What `cmake --install` and the Debian package hold.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The manual page and the completion are made from the options, so they cannot fall behind.
add_custom_command(OUTPUT tinct.1 tinct.bash
    COMMAND tinct --manual > tinct.1
    COMMAND tinct --completion > tinct.bash
    DEPENDS tinct)
add_custom_target(tinct_manual ALL DEPENDS tinct.1 tinct.bash)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Tinct)
write_basic_package_version_file(TinctConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

install(TARGETS tinct)
install(TARGETS tinct_library EXPORT Tinct)
install(EXPORT Tinct NAMESPACE Tinct:: FILE TinctConfig.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/TinctConfigVersion.cmake DESTINATION ${package_folder})
install(FILES testgen/api/tinct.hpp testgen/api/graph.hpp
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tinct)
install(FILES ${PROJECT_BINARY_DIR}/tinct.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/tinct.bash RENAME tinct
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY nets tools/editor DESTINATION ${CMAKE_INSTALL_DATADIR}/tinct)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tinct)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tinct PATTERN __pycache__ EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME tinct)
set(CPACK_PACKAGE_CONTACT "The Tinct developers")
set(CPACK_PACKAGE_DESCRIPTION "Tinct explores Coloured Petri nets and agent models, finds their
deadlocks, generates small test suites, and runs them against real code.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DEPENDS graphviz)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libboost-dev)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
