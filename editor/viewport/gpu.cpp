#include "editor/viewport/gpu.h"

#include <Qt3DCore/QAttribute>
#include <Qt3DRender/QAbstractTextureImage>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QTextureDataUpdate>
#include <Qt3DRender/QTextureImageDataGenerator>
#include <Qt3DRender/QTextureWrapMode>

namespace grouser {
namespace {

using Qt3DRender::QTextureImageDataPtr;

QTextureImageDataPtr imageData(int width, int height, const QByteArray& bytes, bool floats) {
  auto data = QTextureImageDataPtr::create();
  data->setTarget(QOpenGLTexture::Target2D);
  data->setFormat(floats ? QOpenGLTexture::RGBA32F : QOpenGLTexture::RGBA8_UNorm);
  data->setPixelFormat(QOpenGLTexture::RGBA);
  data->setPixelType(floats ? QOpenGLTexture::Float32 : QOpenGLTexture::UInt8);
  data->setWidth(width);
  data->setHeight(height);
  data->setDepth(1);
  data->setFaces(1);
  data->setLayers(1);
  data->setMipLevels(1);
  data->setData(bytes, floats ? 16 : 4);
  return data;
}

Qt3DRender::QTextureWrapMode::WrapMode wrapModeOf(Wrap wrap) {
  using Mode = Qt3DRender::QTextureWrapMode;
  return wrap == Wrap::Clamp ? Mode::ClampToEdge : wrap == Wrap::Mirror ? Mode::MirroredRepeat : Mode::Repeat;
}

class ReadyImage : public Qt3DRender::QAbstractTextureImage {
 public:
  explicit ReadyImage(QTextureImageDataPtr data) : generator_(new Generator(std::move(data))) {}

 protected:
  Qt3DRender::QTextureImageDataGeneratorPtr dataGenerator() const override { return generator_; }

 private:
  struct Generator : Qt3DRender::QTextureImageDataGenerator {
    explicit Generator(QTextureImageDataPtr ready) : data(std::move(ready)) {}
    QTextureImageDataPtr operator()() override { return data; }
    bool operator==(const QTextureImageDataGenerator& other) const override { return this == &other; }
    qintptr id() const override { return Qt3DCore::functorTypeId<Generator>(); }

    QTextureImageDataPtr data;
  };

  Qt3DRender::QTextureImageDataGeneratorPtr generator_;
};

}  // namespace

GpuBuffer* makeBuffer(const QByteArray& bytes, Qt3DCore::QNode* parent) {
  auto* buffer = new GpuBuffer(parent);
  buffer->setData(bytes);
  return buffer;
}

void addAttributes(Qt3DCore::QGeometry& geometry, GpuBuffer* buffer, std::initializer_list<AttributeLayout> layout,
                   bool perInstance) {
  unsigned stride = 0;
  for (const AttributeLayout& entry : layout) stride += entry.floats * sizeof(float);
  unsigned offset = 0;
  for (const AttributeLayout& entry : layout) {
    auto* attribute =
        new Qt3DCore::QAttribute(buffer, entry.name, Qt3DCore::QAttribute::Float, entry.floats, 0, offset, stride);
    attribute->setDivisor(perInstance ? 1 : 0);
    geometry.addAttribute(attribute);
    offset += entry.floats * sizeof(float);
  }
}

void addIndices(Qt3DCore::QGeometry& geometry, GpuBuffer* buffer) {
  auto* attribute = new Qt3DCore::QAttribute(buffer, Qt3DCore::QAttribute::UnsignedInt, 1, 0);
  attribute->setAttributeType(Qt3DCore::QAttribute::IndexAttribute);
  geometry.addAttribute(attribute);
}

Qt3DRender::QGeometryRenderer* addDrawing(Qt3DCore::QEntity& parent, Qt3DCore::QGeometry* geometry, int count,
                                          Qt3DRender::QEffect* effect, const std::vector<GpuParameter*>& parameters) {
  auto* renderer = new Qt3DRender::QGeometryRenderer;
  renderer->setGeometry(geometry);
  renderer->setVertexCount(count);
  // Dummy bounds, which keep Qt 3D from computing real ones. The views do their own culling.
  renderer->setMinPoint({-1, -1, -1});
  renderer->setMaxPoint({1, 1, 1});
  auto* material = new Qt3DRender::QMaterial;
  material->setEffect(effect);
  for (GpuParameter* parameter : parameters) material->addParameter(parameter);
  auto* entity = new Qt3DCore::QEntity;
  entity->addComponent(renderer);
  entity->addComponent(material);
  entity->setParent(&parent);
  return renderer;
}

DrawCounts countDrawn(const Qt3DCore::QEntity& root) {
  DrawCounts counts;
  for (const auto* drawing : root.findChildren<Qt3DRender::QGeometryRenderer*>()) {
    if (!drawing->parentNode()->isEnabled()) continue;
    ++counts.calls;
    counts.triangles += std::int64_t{drawing->vertexCount() / 3} * drawing->instanceCount();
  }
  return counts;
}

void setDrawn(Qt3DRender::QGeometryRenderer& drawing, int instances) {
  static_cast<Qt3DCore::QEntity*>(drawing.parentNode())->setEnabled(instances > 0);
  if (instances > 0) drawing.setInstanceCount(instances);
}

void setEffect(Qt3DRender::QGeometryRenderer& drawing, Qt3DRender::QEffect* effect) {
  drawing.parentNode()->findChild<Qt3DRender::QMaterial*>()->setEffect(effect);
}

Qt3DRender::QTexture2D* makeTexture(int width, int height, const QByteArray& rgba, Qt3DCore::QNode* parent,
                                    const std::array<Wrap, 2>& wrap) {
  auto* texture = new Qt3DRender::QTexture2D(parent);
  texture->setFormat(Qt3DRender::QAbstractTexture::RGBA8_UNorm);
  texture->setSize(width, height);
  texture->setGenerateMipMaps(true);
  texture->setMinificationFilter(Qt3DRender::QAbstractTexture::LinearMipMapNearest);
  texture->setMagnificationFilter(Qt3DRender::QAbstractTexture::Linear);
  texture->wrapMode()->setX(wrapModeOf(wrap[0]));
  texture->wrapMode()->setY(wrapModeOf(wrap[1]));
  texture->addTextureImage(new ReadyImage(imageData(width, height, rgba, false)));
  return texture;
}

void fillTexture(Qt3DRender::QTexture2D& texture, int width, int height, const QByteArray& rgba) {
  texture.setFormat(Qt3DRender::QAbstractTexture::RGBA8_UNorm);
  texture.setSize(width, height);
  Qt3DRender::QTextureDataUpdate update;
  update.setData(imageData(width, height, rgba, false));
  texture.updateData(update);
}

void fillFloatTexture(Qt3DRender::QTexture2D& texture, int width, QByteArray texels) {
  const qsizetype rowBytes = width * sizeof(Vec4f);
  const int rows = static_cast<int>((texels.size() + rowBytes - 1) / rowBytes);
  texels.append(rows * rowBytes - texels.size(), 0);
  texture.setFormat(Qt3DRender::QAbstractTexture::RGBA32F);
  texture.setSize(width, std::max(rows, texture.height()));
  Qt3DRender::QTextureDataUpdate update;
  update.setData(imageData(width, rows, texels, true));
  texture.updateData(update);
}

}  // namespace grouser
