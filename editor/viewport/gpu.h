// Helpers that build Qt 3D's buffers, geometry and textures. An entity is built detached and given its parent last,
// because adding geometry under an attached renderer crashes (QTBUG-77139).
#pragma once

#include <array>
#include <initializer_list>
#include <span>

#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QTexture>

#include "editor/viewport/draw_counts.h"
#include "simcore/core/math.h"
#include "simcore/level/geometry/model.h"

namespace grouser {

using GpuBuffer = Qt3DCore::QBuffer;
using GpuParameter = Qt3DRender::QParameter;

template <class T>
QByteArray bytesOf(const std::vector<T>& items) {
  return {reinterpret_cast<const char*>(items.data()), static_cast<qsizetype>(items.size() * sizeof(T))};
}
GpuBuffer* makeBuffer(const QByteArray& bytes, Qt3DCore::QNode* parent);

inline QVector3D toVector(const Vec3& v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

struct AttributeLayout {
  const char* name;
  unsigned floats;
};

/// Adds the interleaved float attributes in `buffer` to `geometry`, per vertex or per instance.
void addAttributes(Qt3DCore::QGeometry& geometry, GpuBuffer* buffer, std::initializer_list<AttributeLayout> layout,
                   bool perInstance = false);
/// Adds `buffer` as the geometry's 32-bit index buffer.
void addIndices(Qt3DCore::QGeometry& geometry, GpuBuffer* buffer);

/// Adds a child of `parent` that draws `count` indices.
Qt3DRender::QGeometryRenderer* addDrawing(Qt3DCore::QEntity& parent, Qt3DCore::QGeometry* geometry, int count,
                                          Qt3DRender::QEffect* effect,
                                          const std::vector<GpuParameter*>& parameters = {});

DrawCounts countDrawn(const Qt3DCore::QEntity& root);
/// Sets how many instances are drawn, which may be none.
void setDrawn(Qt3DRender::QGeometryRenderer& drawing, int instances);
void setEffect(Qt3DRender::QGeometryRenderer& drawing, Qt3DRender::QEffect* effect);

/// Makes a mipmapped texture from 8-bit RGBA. `wrap` holds the wrap modes for U and V.
Qt3DRender::QTexture2D* makeTexture(int width, int height, const QByteArray& rgba, Qt3DCore::QNode* parent,
                                    const std::array<Wrap, 2>& wrap = {});
/// Gives a texture new 8-bit RGBA, to be read texel by texel.
void fillTexture(Qt3DRender::QTexture2D& texture, int width, int height, const QByteArray& rgba);
/// Gives a texture new RGBA floats, `width` texels to a row. The last row is padded.
void fillFloatTexture(Qt3DRender::QTexture2D& texture, int width, QByteArray texels);

}  // namespace grouser
