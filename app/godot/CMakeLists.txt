# The Godot extension, and the addon that holds it with its scripts.
set(addon ${GROUSER_DATA_FOLDER}/godot)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(godot-extension MODULE ${sources})
grouser_link_for_games(godot-extension ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_compile_definitions(godot-extension PRIVATE GROUSER_BUILDING_DLL)
set_target_properties(godot-extension PROPERTIES OUTPUT_NAME grouser-godot PREFIX "" UNITY_BUILD_BATCH_SIZE 0
                      LIBRARY_OUTPUT_DIRECTORY ${addon}/bin)
if(NOT WIN32 AND NOT GROUSER_SANITIZER)
  # A game's players may have an older C++ library than this machine.
  target_link_options(godot-extension PRIVATE -static-libstdc++ -static-libgcc -s)
endif()

file(GLOB scripts CONFIGURE_DEPENDS addon/*)
add_custom_command(OUTPUT scripts.stamp DEPENDS ${scripts} COMMENT "Copying the Godot addon"
                   COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/addon ${addon}
                   COMMAND ${CMAKE_COMMAND} -E touch scripts.stamp)
add_custom_target(godot-addon ALL DEPENDS scripts.stamp godot-extension)
install(DIRECTORY ${GROUSER_DATA_FOLDER}/ DESTINATION lib/grouser USE_SOURCE_PERMISSIONS)
