grouser_sources(sources)
add_library(simcore STATIC ${sources})
target_include_directories(simcore PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(simcore PUBLIC glm::glm nlohmann_json::nlohmann_json tl::expected
                              PRIVATE PkgConfig::bullet PkgConfig::geos TBB::tbb)
target_include_directories(simcore SYSTEM PRIVATE ${RAPIDJSON_HEADERS})
target_precompile_headers(simcore PRIVATE ${GROUSER_COMMON_HEADERS})
