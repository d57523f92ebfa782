grouser_sources(sources)
add_library(editor STATIC ${sources})
set_target_properties(editor PROPERTIES AUTOMOC ON)
target_link_libraries(editor PUBLIC importers Qt6::Widgets 
                      PRIVATE PkgConfig::gltf PkgConfig::openal PkgConfig::sdl Qt6::Svg Qt6::3DCore Qt6::3DRender
                              meshoptimizer::meshoptimizer)
target_precompile_headers(editor PRIVATE ${GROUSER_COMMON_HEADERS} <QBoxLayout> <QComboBox> <QLabel> <QLineEdit>
                          <QTreeWidget> <QWindow> <Qt3DCore/QEntity> <Qt3DRender/QParameter>)
file(GLOB art CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/shaders/* ${PROJECT_SOURCE_DIR}/resources/icons/*)
qt_add_resources(editor art PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${art})
