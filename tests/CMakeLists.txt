find_package(benchmark REQUIRED)
find_package(GTest REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test-support STATIC ${sources})
target_link_libraries(test-support PUBLIC importers)
target_precompile_headers(test-support PRIVATE ${GROUSER_COMMON_HEADERS})

# The same targets serve libFuzzer and the seeded tests.
file(GLOB sources CONFIGURE_DEPENDS fuzz/targets.cpp fuzz/mutation.cpp ../importers/model/reader/fbx_*.cpp)
add_library(fuzz-targets STATIC ${sources})
target_link_libraries(fuzz-targets PUBLIC test-support)
add_library(fuzz-main OBJECT fuzz/main.cpp)
target_link_libraries(fuzz-main PUBLIC fuzz-targets)
if(GROUSER_SANITIZER STREQUAL address)
  foreach(guided simcore importers fuzz-targets)
    target_compile_options(${guided} PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=stack-depth
                           -fsanitize-coverage-allowlist=${CMAKE_CURRENT_SOURCE_DIR}/fuzz/guided.txt)
  endforeach()
  add_executable(grouser-fuzz)
  target_link_libraries(grouser-fuzz PRIVATE fuzz-main fuzz-targets -fsanitize=fuzzer)
  add_dependencies(grouser-fuzz grouser-read-model)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS main.cpp simcore/*.cpp mission/*.cpp importers/*.cpp editor/*.cpp app/*.cpp gui/*.cpp
     games/*.cpp)
list(FILTER sources EXCLUDE REGEX "/tests/(bench|fuzz)/")
add_executable(grouser-tests ${sources})
grouser_group_by_folder(${sources})
target_link_libraries(grouser-tests PRIVATE app libgrouser fuzz-targets GTest::gmock PkgConfig::sdl Qt6::Test
                      LibArchive::LibArchive TIFF::TIFF ${GEOTIFF_LIBRARY})
target_include_directories(grouser-tests SYSTEM PRIVATE ${GEOTIFF_HEADERS})
target_compile_definitions(grouser-tests PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                           BUILD_FOLDER="${PROJECT_BINARY_DIR}" GROUSER_SANITIZER="${GROUSER_SANITIZER}")
# The work is in the libraries, so optimising the tests themselves only slows the build.
target_compile_options(grouser-tests PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
target_precompile_headers(grouser-tests PRIVATE ${GROUSER_COMMON_HEADERS} <gmock/gmock.h> <QObject> <QTemporaryDir>)
add_dependencies(grouser-tests grouser)
add_library(for-address OBJECT EXCLUDE_FROM_ALL sanitizers/address.cpp)
add_library(for-thread OBJECT EXCLUDE_FROM_ALL sanitizers/thread.cpp)
if(GROUSER_SANITIZER)
  target_link_libraries(grouser PRIVATE for-${GROUSER_SANITIZER})
  target_link_libraries(grouser-tests PRIVATE for-${GROUSER_SANITIZER})
endif()
set(timeout 300)
if(GROUSER_SANITIZER)
  set(timeout 3000)
endif()
gtest_discover_tests(grouser-tests TEST_FILTER -Gui*:Slow*:Games* NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                     PROPERTIES TIMEOUT ${timeout})
# Windows on one display would take the keyboard from each other.
gtest_discover_tests(grouser-tests TEST_FILTER Gui* DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                     PROPERTIES TIMEOUT ${timeout} RUN_SERIAL ON)

file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
add_executable(grouser-bench ${sources})
target_link_libraries(grouser-bench PRIVATE app test-support Qt6::Test assimp::assimp benchmark::benchmark)
target_compile_definitions(grouser-bench PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
add_dependencies(grouser-bench grouser)

find_package(Jolt QUIET)
if(Jolt_FOUND)
  add_executable(grouser-bench-jolt bench/jolt/main.cpp)
  target_include_directories(grouser-bench-jolt PRIVATE ${PROJECT_SOURCE_DIR})
  # The package's own target would add the debugging switches of a Release build, which its library was built without.
  get_target_property(jolt_library Jolt::Jolt IMPORTED_LOCATION_DISTRIBUTION)
  get_target_property(jolt_headers Jolt::Jolt INTERFACE_INCLUDE_DIRECTORIES)
  target_include_directories(grouser-bench-jolt SYSTEM PRIVATE ${jolt_headers})
  target_link_libraries(grouser-bench-jolt PRIVATE ${jolt_library})
  target_compile_definitions(grouser-bench-jolt PRIVATE NDEBUG JPH_SHARED_LIBRARY JPH_CROSS_PLATFORM_DETERMINISTIC
                             JPH_OBJECT_STREAM)
  target_compile_options(grouser-bench-jolt PRIVATE -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c)
  add_dependencies(grouser-bench grouser-bench-jolt)
endif()
