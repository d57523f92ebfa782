cmake_minimum_required(VERSION 3.22)
project(Grouser VERSION 0.1.0 LANGUAGES C CXX)

option(GROUSER_WERROR "Treat compiler warnings as errors" OFF)
option(GROUSER_TESTS "Build the tests and benchmarks" ON)
option(GROUSER_LIBRARIES_ONLY "Build only the C library and the Godot extension, which need no Qt" OFF)
# Most of the time to compile a file goes on the libraries' headers, which a folder then reads only once.
option(CMAKE_UNITY_BUILD "Compile each folder as one file" ON)
set(GROUSER_SANITIZER "" CACHE STRING "address, which adds UBSan and the fuzzers, or thread; both need Clang")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Without this sloppiness ccache passes over every file that uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

if(MSVC)
  add_compile_options(/W4 /fp:precise /utf-8 $<$<BOOL:${GROUSER_WERROR}>:/WX>)
else()
  # Fused multiply-adds would make a run's result depend on how the optimiser inlined it. GCC's psabi warning is
  # about passing a WidePack to a function, and every such call is inlined.
  add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno
                      $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>
                      $<$<BOOL:${GROUSER_WERROR}>:-Werror>)
  # Position-independent code would otherwise inline no call, in case the loader replaced the function.
  add_compile_options(-fno-semantic-interposition)
  if(CCACHE AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    add_compile_options(-fpch-preprocess)
  endif()
endif()

include(GNUInstallDirs)
if(GROUSER_SANITIZER)
  include(tests/sanitizers/flags.cmake)
endif()

# Every source file below the calling folder, so that a new file needs no line in a CMakeLists.txt.
function(grouser_sources result)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp *.h)
  set(${result} ${files} PARENT_SCOPE)
  grouser_group_by_folder(${files})
endfunction()

# With CMAKE_UNITY_BUILD, a folder is compiled as one file.
function(grouser_group_by_folder)
  foreach(file IN LISTS ARGN)
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${name})
  endforeach()
endfunction()

set(GROUSER_COMMON_HEADERS <algorithm> <array> <functional> <map> <memory> <optional> <set> <span> <string>
    <unordered_map> <variant> <vector> <glm/glm.hpp> <glm/gtc/quaternion.hpp> <nlohmann/json.hpp> <tl/expected.hpp>)

# What `grouser export --godot` copies, laid out beside the program as it is when installed.
set(GROUSER_DATA_FOLDER ${PROJECT_BINARY_DIR}/lib/grouser CACHE PATH "Where the Godot addon and the DLLs are built")

add_subdirectory(simcore)
add_subdirectory(app/capi)
add_subdirectory(app/godot)
if(GROUSER_LIBRARIES_ONLY)
  return()
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets Svg 3DCore 3DRender)
find_package(assimp REQUIRED)
find_package(BZip2 REQUIRED)
find_package(cereal REQUIRED)
find_package(EXPAT REQUIRED)
find_package(ZLIB REQUIRED)
find_package(CLI11 REQUIRED)
find_package(LibArchive REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(pugixml REQUIRED)
find_package(TIFF REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(clipper REQUIRED IMPORTED_TARGET polyclipping)
pkg_check_modules(gltf REQUIRED IMPORTED_TARGET tinygltf)
pkg_check_modules(openal REQUIRED IMPORTED_TARGET openal)
pkg_check_modules(proj REQUIRED IMPORTED_TARGET proj>=8)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(sdl REQUIRED IMPORTED_TARGET sdl2>=2.24)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)
# libgeotiff ships neither a CMake package nor a pkg-config file.
find_path(GEOTIFF_HEADERS geotiffio.h PATH_SUFFIXES geotiff libgeotiff REQUIRED)
find_library(GEOTIFF_LIBRARY geotiff REQUIRED)
# JOSM's outlines of the countries, with the side that each drives on. ./dev unpacks them from Debian's package.
find_file(COUNTRY_BOUNDARIES boundaries.osm PATHS ${PROJECT_SOURCE_DIR}/build/josm/usr /usr /usr/local
          PATH_SUFFIXES share/josm/data REQUIRED)

add_subdirectory(importers)
add_subdirectory(editor)
add_subdirectory(app)
if(GROUSER_TESTS)
  enable_testing()
  add_subdirectory(tests)
  set_target_properties(test-support fuzz-targets PROPERTIES UNITY_BUILD OFF)
  set_target_properties(grouser-tests PROPERTIES UNITY_BUILD_MODE GROUP)
endif()
set_target_properties(importers editor app grouser-read-model PROPERTIES UNITY_BUILD_MODE GROUP)
include(resources/install/install.cmake)
