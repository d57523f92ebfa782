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

/// Text over the scene, in one draw call. Widgets cannot lie over the view, so each text is painted once into a
/// texture.
class LabelView {
 public:
  /// `quad` runs from 0 to 1 in x and from -1 to 1 in y.
  LabelView(Effects& effects, Qt3DCore::QEntity& root, Qt3DCore::QGeometry* quad);

  /// Of labels that would cover each other, the nearer shows. Returns whether the texture changed.
  bool show(const Frame& frame, const ViewVolumes& view, double pixelScale);

 private:
  /// Empty if the texture is full.
  QRect paint(const std::string& text, int pixels);

  QImage sheet_{1024, 512, QImage::Format_RGBA8888};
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
