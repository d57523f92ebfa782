grouser_sources(sources)
set(reader_sources ${sources})
list(FILTER sources EXCLUDE REGEX /model/reader/)
list(FILTER reader_sources INCLUDE REGEX /model/reader/)

add_library(importers STATIC ${sources})
target_link_libraries(importers PUBLIC simcore Qt6::Core 
                      PRIVATE cereal::cereal EXPAT::EXPAT PkgConfig::clipper PkgConfig::stb ZLIB::ZLIB
                              BZip2::BZip2 LibArchive::LibArchive PkgConfig::webp TIFF::TIFF ${GEOTIFF_LIBRARY}
                              PkgConfig::proj PkgConfig::sndfile pugixml::pugixml)
target_include_directories(importers SYSTEM PRIVATE ${GEOTIFF_HEADERS})
target_compile_definitions(importers PUBLIC QT_NO_KEYWORDS)
file(RELATIVE_PATH helpers ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/grouser)
target_compile_definitions(importers PRIVATE GROUSER_HELPERS="${helpers}")
target_precompile_headers(importers PRIVATE ${GROUSER_COMMON_HEADERS} <QDir> <QFile> <QString>)
set_source_files_properties(${COUNTRY_BOUNDARIES} PROPERTIES QT_RESOURCE_ALIAS boundaries.osm)
qt_add_resources(importers countries PREFIX /maps FILES ${COUNTRY_BOUNDARIES})

# Assimp runs in a program of its own, so that a damaged file cannot take the editor down.
add_executable(grouser-read-model ${reader_sources})
target_link_libraries(grouser-read-model PRIVATE importers assimp::assimp meshoptimizer::meshoptimizer)
file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/models/*)
qt_add_resources(grouser-read-model models PREFIX /models BASE ${PROJECT_SOURCE_DIR}/resources/models FILES ${models})
