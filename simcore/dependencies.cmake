# Finds what simcore is built on, as the targets `simcore-headers` and `bullet`.

# These four libraries are all headers, so the machine's own copies also serve a build for another system. Their
# folders are linked into one, because a cross compiler must not see the rest of /usr/include.
add_library(simcore-headers INTERFACE)
foreach(header glm/glm.hpp nlohmann/json.hpp rapidjson/reader.h tl/expected.hpp)
  cmake_path(GET header PARENT_PATH folder)
  find_path(${folder}_HEADERS ${header} PATHS /usr/include REQUIRED)
  if(CMAKE_CROSSCOMPILING)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
    file(CREATE_LINK ${${folder}_HEADERS}/${folder} ${PROJECT_BINARY_DIR}/include/${folder} SYMBOLIC)
    target_include_directories(simcore-headers SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/include)
  else()
    target_include_directories(simcore-headers SYSTEM INTERFACE ${${folder}_HEADERS})
  endif()
endforeach()

# Bullet is built from its source where ./dev has unpacked that. The libraries for games then hold it privately, and
# run on machines that lack it. The system's Bullet serves otherwise, and under the sanitizers, which it would trip.
find_path(BULLET_SOURCE btLinearMathAll.cpp PATHS ${PROJECT_SOURCE_DIR}/build/bullet/src NO_DEFAULT_PATH)
if(BULLET_SOURCE AND NOT GROUSER_SANITIZER)
  add_library(bullet STATIC ${BULLET_SOURCE}/btLinearMathAll.cpp ${BULLET_SOURCE}/btBulletCollisionAll.cpp
                            ${BULLET_SOURCE}/btBulletDynamicsAll.cpp)
  set_target_properties(bullet PROPERTIES UNITY_BUILD OFF CXX_STANDARD 17 CXX_VISIBILITY_PRESET hidden)
  target_include_directories(bullet SYSTEM PUBLIC ${BULLET_SOURCE})
  target_compile_definitions(bullet PUBLIC BT_USE_DOUBLE_PRECISION)
  target_compile_options(bullet PRIVATE -w -ffunction-sections)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(system_bullet REQUIRED IMPORTED_TARGET bullet-float64)
  add_library(bullet INTERFACE)
  target_link_libraries(bullet INTERFACE PkgConfig::system_bullet)
endif()

if(NOT GROUSER_LIBRARIES_ONLY)
  find_package(PkgConfig REQUIRED)
  find_package(TBB REQUIRED)
  pkg_check_modules(geos REQUIRED IMPORTED_TARGET geos>=3.10)
endif()
