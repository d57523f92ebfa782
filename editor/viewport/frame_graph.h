#pragma once

#include <QSize>

#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QTechniqueFilter>
#include <Qt3DRender/QTexture>

namespace grouser {

/// Shadows and the mask of what is outlined, then the scene, then the lines over it.
struct FrameGraph {
  /// With a valid `offscreen` size it draws into a texture, and the surface only holds the context.
  FrameGraph(QObject& surface, const QSize& offscreen);

  Qt3DRender::QRenderSurfaceSelector* root;
  Qt3DRender::QTechniqueFilter* shared;  ///< Its parameters reach every shader.
  Qt3DRender::QRenderCapture* capture;
  Qt3DRender::QTexture2D* outlineMask;  ///< To be kept the size of the picture.
};

}  // namespace grouser
