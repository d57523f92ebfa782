#include "editor/viewport/renderer.h"

#include <QCoreApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>

#include <QMatrix4x4>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderSettings>

#include "editor/viewport/frame_graph.h"
#include "editor/viewport/label_view.h"
#include "editor/viewport/light_grid.h"
#include "editor/viewport/model_view.h"
#include "editor/viewport/static_batches.h"
#include "editor/viewport/terrain_view.h"

namespace grouser {
namespace {

constexpr int settlingFrames = 3;
bool drawsInSoftware = true;

QMatrix4x4 toMatrix(const Mat4& matrix) {
  const Mat4f rows = glm::transpose(matrix);
  return QMatrix4x4(&rows[0][0]);
}

Qt3DCore::QGeometry* quadGeometry(float left, Qt3DCore::QNode* owner) {
  auto* geometry = new Qt3DCore::QGeometry;
  addAttributes(*geometry, makeBuffer(bytesOf<Vec3f>({{left, -1, 0}, {1, -1, 0}, {1, 1, 0}, {left, 1, 0}}), owner),
                {{"vertexPosition", 3}});
  addIndices(*geometry, makeBuffer(bytesOf<std::uint32_t>({0, 1, 2, 0, 2, 3}), owner));
  return geometry;
}

}  // namespace

struct Renderer::Parts {
  Parts(QObject& surface, Quality quality, const QSize& offscreen) : graph(surface, offscreen), effects(root, quality) {
    auto* settings = new Qt3DRender::QRenderSettings;
    settings->setActiveFrameGraph(graph.root);
    settings->setRenderPolicy(Qt3DRender::QRenderSettings::Always);
    root->addComponent(settings);
    addDrawing(*root, quadGeometry(-1, root), 6, effects.get("sky", Pass::Sky));
    set("grain", QVariant::fromValue(terrain.grain()));
    enlargeDrawing = addDrawing(*root, quadGeometry(-1, root), 6, effects.get("enlarge", Pass::Enlarge));
    outlineDrawing = addDrawing(*root, quadGeometry(-1, root), 6, effects.get("outline", Pass::Outline));
    Qt3DCore::QGeometry* line = quadGeometry(0, root);
    addAttributes(*line, lineBuffer, {{"instanceFromWidth", 4}, {"instanceTo", 3}, {"instanceColour", 3}}, true);
    lineDrawing = addDrawing(*root, line, 6, effects.get("line", Pass::Overlay));
    engine.registerAspect(new Qt3DRender::QRenderAspect);
    // Must precede setRootEntity, or the engine starts its own frame loop.
    engine.setRunMode(Qt3DCore::QAspectEngine::Manual);
    engine.setRootEntity(Qt3DCore::QEntityPtr(root));
  }

  void set(const char* name, const QVariant& value) {
    GpuParameter*& parameter = uniforms[name];
    if (!parameter) graph.shared->addParameter(parameter = new GpuParameter(name, value));
    parameter->setValue(value);
  }

  /// Returns whether anything that casts a shadow has changed.
  bool showModels(const Frame& frame, const ViewVolumes& view, bool mayDefer) {
    Scene::Batches batches = staticBatches.merge(frame.batches, view, mayDefer);
    if (staticBatches.hasDeferred()) settling = settlingFrames;
    for (auto entry = frame.batches.begin(); !frame.outlines.empty() && entry != frame.batches.end(); ++entry) {
      if (staticBatches.holds(entry->first) && frame.outlines.contains(entry->second->instances()[0]->id))
        batches.insert(*entry);
    }
    std::vector<std::unique_ptr<ModelView>> spare;
    for (auto& [model, held] : models) {
      if (!batches.contains(model)) spare.push_back(std::move(held));
    }
    std::erase_if(models, [](const auto& entry) { return !entry.second; });
    bool shadowsChange = !spare.empty();
    for (const auto& [key, batch] : batches) {
      const std::shared_ptr<const RiggedModel>& model = batch->model;
      std::unique_ptr<ModelView>& held = models[key];
      for (auto& old : spare) {
        if (!held && old && old->adopt(model)) held = std::move(old);
      }
      if (!held) {
        held = std::make_unique<ModelView>(model, effects, *root);
        settling = settlingFrames;
      }
      const ModelView::Changes changes = held->show(*batch, view, frame.outlines, staticBatches.holds(key));
      if (changes.began) settling = settlingFrames;
      shadowsChange |= changes.shadows;
    }
    return shadowsChange;
  }

  void showLights(const Frame& frame, const ViewVolumes& view) {
    const Daylight& day = frame.daylight;
    for (const auto& [name, value] : {std::pair("sun", day.direction),
                                      {"sunColour", day.direct},
                                      {"horizon", day.horizon},
                                      {"zenith", day.zenith},
                                      {"fromAbove", day.fromAbove},
                                      {"fromBelow", day.fromBelow}})
      set(name, toVector(value));
    set("night", static_cast<float>(day.night));
    // By day the shaders leave lamps out altogether, which spares a software renderer much work.
    const bool hasLamps = day.night > 0 || !frame.lights.empty();
    if (effects.define("LAMPS", hasLamps)) settling = settlingFrames;
    if (!hasLamps) return;
    const LightGrid grid(frame.lights, view, frame.terrain->groundAt(view.camera.target).y);
    fillFloatTexture(*lamps, LightGrid::width, bytesOf(grid.texels));
    set("lamps", QVariant::fromValue(lamps));
    set("lampGrid", toVector({grid.corner.x, grid.corner.z, 1 / grid.cellSize}));
  }

  void showLines(const Lines& lines, const Vec3& origin) {
    struct LineInstance {
      Vec4f fromWidth;
      Vec3f to;
      Vec3f colour;
    };
    std::vector<LineInstance> instances;
    instances.reserve(lines.size());
    for (const Line& line : lines)
      instances.push_back({{line.from - origin, line.pixels}, line.to - origin, line.colour.vector()});
    if (!lines.empty()) lineBuffer->setData(bytesOf(instances));
    setDrawn(*lineDrawing, static_cast<int>(lines.size()));
  }

  void process() {
    // Qt 3D adds new nodes to its scene through posted events, so deliver those first.
    QCoreApplication::sendPostedEvents(&engine);
    engine.processFrame();
    settling = std::max(settling - 1, 0);
  }

  Qt3DCore::QAspectEngine engine;  // Declared first so that it is destroyed last: it owns the root that the views use.
  Qt3DCore::QEntity* root = new Qt3DCore::QEntity;
  FrameGraph graph;
  Effects effects;
  TerrainView terrain{effects, *root};
  LabelView labels{effects, *root, quadGeometry(0, root)};
  StaticBatches staticBatches;
  std::map<const RiggedModel*, std::unique_ptr<ModelView>> models;
  std::map<std::string_view, GpuParameter*> uniforms;
  Qt3DRender::QTexture2D* lamps = new Qt3DRender::QTexture2D(root);
  GpuBuffer* lineBuffer = new GpuBuffer(root);
  Qt3DRender::QGeometryRenderer* lineDrawing = nullptr;
  Qt3DRender::QGeometryRenderer* enlargeDrawing = nullptr;
  Qt3DRender::QGeometryRenderer* outlineDrawing = nullptr;
  int settling = settlingFrames;
  Mat4 toShadow{0};  ///< As the shadow map was last drawn.
  bool drewShadows = false;
};

void prepareGraphics() {
  // The shaders are plain GLSL, with which Qt 3D's default (RHI) renderer draws nothing.
  qputenv("QT3D_RENDERER", "opengl");
  QSurfaceFormat format;
  format.setVersion(3, 3);
  format.setProfile(QSurfaceFormat::CoreProfile);
  format.setDepthBufferSize(24);
  QSurfaceFormat::setDefaultFormat(format);
}

Quality automaticQuality() { return drawsInSoftware ? Quality::Low : Quality::High; }

Result<> checkGraphics(std::optional<Quality> wanted) {
  QOffscreenSurface surface;
  surface.create();
  QOpenGLContext context;
  if (!context.create() || !context.makeCurrent(&surface) || context.format().version() < std::pair(3, 3)) {
    return failure(
        "Grouser needs OpenGL 3.3 to draw. Update the graphics driver, or install Mesa's software renderer.");
  }
  const QString name(reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER)));
  drawsInSoftware = name.contains("llvmpipe") || name.contains("softpipe") || name.contains("SwiftShader") ||
                    name.contains("Basic Render");
  if (wanted.value_or(automaticQuality()) == Quality::High) {
    QSurfaceFormat format = QSurfaceFormat::defaultFormat();
    format.setSamples(4);
    QSurfaceFormat::setDefaultFormat(format);
  }
  return {};
}

Renderer::Renderer(QObject& surface, Quality quality, const QSize& offscreen)
    : parts_(std::make_unique<Parts>(surface, quality, offscreen)) {}

Renderer::~Renderer() = default;

void Renderer::draw(const Frame& frame, const Camera& camera, const QSize& pixels, double pixelScale,
                    const Shortcuts& shortcuts) {
  const double resolution = shortcuts.resolution;
  const Vec2 screen = glm::max(Vec2(pixels.width(), pixels.height()), 1.0);
  const ViewVolumes view(camera, screen, frame.daylight.direction, frame.terrain->bounds());
  const Vec2 half = screen * camera.pixelSize(screen) / 2.0;
  const Mat3 axes = camera.axes();
  Parts& parts = *parts_;
  parts.set("toClip", toMatrix(view.toClip));
  parts.set("toShadow", toMatrix(view.toShadow));
  parts.set("toSight", toMatrix(Mat4(Mat3(axes[0] * half.x, axes[1] * half.y, axes[2]))));
  parts.set("eye", toVector(camera.eye - view.origin));
  parts.showLights(frame, view);
  parts.set("seconds", static_cast<float>(static_cast<double>(frame.step) * stepSeconds));
  parts.set("gridShift", QVector2D(static_cast<float>(std::fmod(view.origin.x, 10)),
                                   static_cast<float>(std::fmod(view.origin.z, 10))));
  if (parts.effects.define("GRID", frame.showsGrid)) parts.settling = settlingFrames;
  parts.set("shadowTexel", static_cast<float>(view.shadowTexel));
  parts.set("fogDistance",
            static_cast<float>(std::max(frame.visibility, 5 * glm::distance(camera.eye, camera.target))));
  parts.set("screen", QVector2D(pixels.width(), pixels.height()));
  parts.set("pixelScale", static_cast<float>(pixelScale));
  parts.set("resolution", static_cast<float>(resolution));
  if (parts.graph.setResolution(resolution, pixels.expandedTo({1, 1}))) parts.settling = settlingFrames;
  setDrawn(*parts.enlargeDrawing, resolution < 1 ? 1 : 0);
  ViewVolumes sceneView = view;
  sceneView.pixelSize /= resolution;
  if (parts.terrain.show(frame, sceneView)) parts.settling = settlingFrames;
  const bool castersChange = parts.showModels(frame, sceneView, shortcuts.mayDefer);
  const bool sunChanges = std::exchange(parts.toShadow, view.toShadow) != view.toShadow;
  parts.graph.setDrawsShadows(parts.drewShadows = castersChange || sunChanges || parts.settling > 0);
  setDrawn(*parts.outlineDrawing, frame.outlines.empty() ? 0 : 1);
  const QSize masked = frame.outlines.empty() ? QSize(1, 1) : pixels.expandedTo({1, 1});
  if (masked != QSize(parts.graph.outlineMask->width(), parts.graph.outlineMask->height())) {
    parts.graph.outlineMask->setSize(masked.width(), masked.height());
    parts.settling = settlingFrames;
  }
  parts.showLines(frame.lines, view.origin);
  if (parts.labels.show(frame, view, pixelScale)) parts.settling = settlingFrames;
  parts.process();
}

DrawCounts Renderer::counts() const {
  DrawCounts counts = countDrawn(*parts_->root);
  counts.keptShadows = !parts_->drewShadows;
  return counts;
}

bool Renderer::isSettling() const { return parts_->settling > 0; }

QImage Renderer::capture() {
  constexpr int patience = 20;
  const auto process = [&] {
    QCoreApplication::processEvents();
    parts_->process();
  };
  while (isSettling()) process();
  const std::unique_ptr<Qt3DRender::QRenderCaptureReply> reply(parts_->graph.capture->requestCapture());
  for (int i = 0; i < patience && !reply->isComplete(); ++i) process();
  return reply->image().convertToFormat(QImage::Format_RGB32);
}

OffscreenRenderer::OffscreenRenderer(const QSize& size, Quality quality)
    : size_(size),
      scale_(std::max(size.width(), size.height()) <= 2048 ? 2 : 1),
      surface_(std::make_unique<QOffscreenSurface>()) {
  surface_->create();
  renderer_ = std::make_unique<Renderer>(*surface_, quality, size * scale_);
}

OffscreenRenderer::~OffscreenRenderer() = default;

Result<QImage> OffscreenRenderer::take(const Frame& frame, const Camera& camera) {
  renderer_->draw(frame, camera, size_ * scale_, scale_);
  const QImage image = renderer_->capture();
  if (image.isNull()) return failure("The graphics driver gave no picture.");
  return image.scaled(size_, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

}  // namespace grouser
