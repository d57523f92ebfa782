// Builds the Qt 3D frame graph, which sets the order and the targets of the render passes.
#pragma once

#include <QSize>

#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QTechniqueFilter>
#include <Qt3DRender/QTexture>

namespace grouser {

/// Draws the shadow map and the outline mask first, then the scene, then the outlines, lines and text on top.
struct FrameGraph {
  /// With a valid `offscreen` size it draws into a texture, and the surface only holds the context.
  FrameGraph(QObject& surface, const QSize& offscreen);

  Qt3DRender::QRenderSurfaceSelector* root;
  Qt3DRender::QTechniqueFilter* shared;  ///< Parameters set on this filter reach every shader.
  Qt3DRender::QRenderCapture* capture;
  Qt3DRender::QTexture2D* outlineMask;  ///< The caller must resize this to match the picture.
};

}  // namespace grouser
