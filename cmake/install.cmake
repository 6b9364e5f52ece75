# An install that may be moved: every path in it is relative to the file that holds it.
include(CMakePackageConfigHelpers)
set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/colli)

install(TARGETS colli_static EXPORT colli)
if(COLLI_SHARED)
    install(TARGETS colli_shared EXPORT colli)
endif()
install(DIRECTORY include/colli TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

install(EXPORT colli NAMESPACE colli:: FILE colli-targets.cmake DESTINATION ${config_dir})
write_basic_package_version_file(colli-config-version.cmake COMPATIBILITY SameMajorVersion)
file(RELATIVE_PATH config_to_bin ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/colli ${CMAKE_INSTALL_FULL_BINDIR})
configure_file(cmake/colli-config.cmake.in package/colli-config.cmake @ONLY)
install(FILES cmake/colli-bake.cmake ${PROJECT_BINARY_DIR}/package/colli-config.cmake
    ${PROJECT_BINARY_DIR}/colli-config-version.cmake DESTINATION ${config_dir})

file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
    ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/colli.pc.in colli.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/colli.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(COLLI_PROGRAMS)
    install(TARGETS colli-bench)
    install(FILES docs/man/colli-bench.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(top_level)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_PACKAGE_VENDOR "the colli authors")
    set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
    set(CPACK_SOURCE_GENERATOR TGZ)
    set(CPACK_SOURCE_IGNORE_FILES "/[.]git(/|$)" "^${PROJECT_SOURCE_DIR}/build" /node_modules/)
    include(CPack)
endif()
