// Draws the labels and captions over the scene.
#pragma once

#include <QImage>
#include <map>
#include <string>
#include <vector>

#include "editor/viewport/effects.h"
#include "editor/viewport/gpu.h"
#include "editor/viewport/view_volumes.h"
#include "simcore/view/frame.h"
#include "simcore/view/scene.h"

namespace grouser {

/// Widgets cannot overlap the 3D view, so each text is painted once into a texture atlas. One draw call shows them all.
class LabelView {
 public:
  /// `quad` runs from 0 to 1 in x and from -1 to 1 in y.
  LabelView(Effects& effects, Qt3DCore::QEntity& root, Qt3DCore::QGeometry* quad);

  /// Lays out the frame's text. Where labels overlap, only the nearer is shown. Returns whether the atlas changed.
  bool show(const Frame& frame, const ViewVolumes& view, double pixelScale);

 private:
  /// Returns the text's rectangle in the atlas, and paints it there if it is new. Empty if the atlas is full.
  QRect paint(const std::string& text, int pixels);

  QImage sheet_{2048, 768, QImage::Format_RGBA8888};
  std::map<std::pair<std::string, int>, QRect> places_;
  QPoint cursor_;
  int rowHeight_ = 0;
  double pixelScale_ = 0;
  bool changed_ = false;
  Qt3DRender::QTexture2D* texture_;
  GpuBuffer* buffer_;
  Qt3DRender::QGeometryRenderer* drawing_;
};

}  // namespace grouser
