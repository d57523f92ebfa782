set(here ${CMAKE_CURRENT_LIST_DIR})
install(TARGETS grouser)
install(TARGETS grouser-read-model DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/grouser)
install(FILES ${here}/grouser.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${here}/grouser.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES resources/icons/grouser.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
file(ARCHIVE_CREATE OUTPUT ${PROJECT_BINARY_DIR}/grouser.1.gz PATHS ${here}/grouser.1 FORMAT raw COMPRESSION GZip
     COMPRESSION_LEVEL 9)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${here}/grouser.1)
install(FILES ${PROJECT_BINARY_DIR}/grouser.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/grouser)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/grouser)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME grouser)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/package)
set(CPACK_PACKAGE_CONTACT "The Grouser developers <grouser@localhost>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "level editor and simulator for tanks, cars and traffic")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Drop in the model of a tank or a car, which rigs itself, draw roads for
traffic, and press Play. Levels, runs and vehicles export to glTF, and the
command line simulates without a window.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded while it runs, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "qt6-qpa-plugins, libgl1-mesa-dri, libglx-mesa0, fonts-dejavu-core, hicolor-icon-theme, shared-mime-info")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "xvfb, xauth")
include(CPack)
