# libgrouser, the C library. The Godot extension links the same objects.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(capi OBJECT ${sources})
target_link_libraries(capi PUBLIC simcore)
target_compile_definitions(capi PRIVATE GROUSER_VERSION="${PROJECT_VERSION}" GROUSER_BUILDING_DLL)
set_target_properties(capi PROPERTIES UNITY_BUILD_BATCH_SIZE 0)

# A game's world runs on the caller's thread. This object takes the place of simcore's own, which needs TBB.
add_library(plain-threads OBJECT ${PROJECT_SOURCE_DIR}/simcore/level/threads/workers.cpp)
target_include_directories(plain-threads PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(plain-threads PRIVATE GROUSER_PLAIN_THREADS)

# Links simcore into a library for games, which exports only what an export map lists. Bullet's symbols stay hidden,
# since a game may have a Bullet of its own.
function(grouser_link_for_games target exports)
  target_link_libraries(${target} PRIVATE capi plain-threads)
  if(NOT WIN32)
    target_link_options(${target} PRIVATE LINKER:--version-script=${exports} LINKER:--as-needed LINKER:--gc-sections)
    set_target_properties(${target} PROPERTIES LINK_DEPENDS ${exports})
  endif()
endfunction()

add_library(libgrouser SHARED)
grouser_link_for_games(libgrouser ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_include_directories(libgrouser INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(libgrouser PROPERTIES OUTPUT_NAME grouser EXPORT_NAME grouser
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
if(WIN32)
  set_target_properties(libgrouser PROPERTIES PREFIX "" RUNTIME_OUTPUT_DIRECTORY ${GROUSER_DATA_FOLDER}/windows
                        ARCHIVE_OUTPUT_DIRECTORY ${GROUSER_DATA_FOLDER}/windows)
else()
  set_target_properties(libgrouser PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
endif()

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/grouser)
write_basic_package_version_file(grouserConfigVersion.cmake COMPATIBILITY SameMajorVersion)
file(RELATIVE_PATH pkgconfig_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
configure_file(grouser.pc.in grouser.pc @ONLY)
install(TARGETS libgrouser EXPORT grouser)
install(EXPORT grouser FILE grouserConfig.cmake NAMESPACE grouser:: DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/grouserConfigVersion.cmake DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/grouser.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(DIRECTORY include/ TYPE INCLUDE)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/grouser)
