include(dependencies.cmake)

grouser_sources(sources)
if(GROUSER_LIBRARIES_ONLY)
  list(FILTER sources EXCLUDE REGEX "/level/(buildings|threads)/")
endif()
add_library(simcore STATIC ${sources})
set_target_properties(simcore PROPERTIES UNITY_BUILD_MODE GROUP)
target_include_directories(simcore PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(simcore PUBLIC simcore-headers PRIVATE bullet)
if(NOT GROUSER_LIBRARIES_ONLY)
  target_link_libraries(simcore PRIVATE PkgConfig::geos TBB::tbb)
endif()
target_precompile_headers(simcore PRIVATE ${GROUSER_COMMON_HEADERS})

# Whatever links simcore gets these from core/elementary.cpp, so that a run is the same on every platform.
if(NOT MSVC AND NOT APPLE)
  foreach(name sin cos sincos tan asin acos atan atan2 exp log pow cbrt hypot sinf cosf sincosf tanf atanf atan2f)
    target_link_options(simcore INTERFACE LINKER:--wrap=${name})
  endforeach()
endif()

# Position-independent code would otherwise inline no call, in case the loader replaced the function.
if(NOT MSVC)
  target_compile_options(simcore PRIVATE -fno-semantic-interposition)
endif()
