// Builds the Qt 3D frame graph, which sets the order and the targets of the render passes.
#pragma once

#include <QSize>
#include <array>

#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QTechniqueFilter>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QViewport>

namespace grouser {

/// Draws the shadow map and the outline mask first, then the scene, then the outlines, lines and text on top.
struct FrameGraph {
  /// With a valid `offscreen` size it draws into a texture, and the surface only holds the context.
  FrameGraph(QObject& surface, const QSize& offscreen);

  /// While false, the shadow map keeps what it holds.
  void setDrawsShadows(bool draws) const;
  /// Below 1, the scene is drawn into that share of each side of a texture, for the Enlarge pass to fill the picture.
  /// Returns whether that texture has a new size.
  bool setResolution(double share, const QSize& pixels) const;

  Qt3DRender::QRenderSurfaceSelector* root;
  Qt3DRender::QTechniqueFilter* shared;  ///< Parameters set on this filter reach every shader.
  Qt3DRender::QRenderCapture* capture;
  Qt3DRender::QTexture2D* outlineMask;  ///< The caller must resize this to match the picture.

 private:
  Qt3DRender::QClearBuffers* shadowClearing_;
  Qt3DRender::QNoDraw* shadowSkipping_;
  Qt3DRender::QRenderTargetSelector* smallTarget_;
  Qt3DRender::QViewport* sceneViewport_;
  std::array<Qt3DRender::QTexture2D*, 2> smallScene_;  ///< Its colour and its depth.
};

}  // namespace grouser
