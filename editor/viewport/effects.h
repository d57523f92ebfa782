// The render passes, and a cache of the Qt 3D effects (shader programs with render states) that draw in them.
#pragma once

#include <map>

#include <Qt3DRender/QEffect>
#include <Qt3DRender/QFilterKey>

#include "editor/viewport/quality.h"

namespace grouser {

/// The render passes, in drawing order.
enum class Pass { Shadow, Mask, Scene, Ground, Sky, Blend, Outline, Overlay, Text };
Qt3DRender::QFilterKey* filterKeyFor(Pass pass);

/// The shaders of resources/shaders with their render states, each compiled once for each set of options.
class Effects {
 public:
  Effects(Qt3DCore::QNode* owner, Quality wanted) : quality(wanted), owner_(owner) {}

  /// The screen-space error that a level of detail may have, in pixels.
  double allowedPixels() const { return quality == Quality::Low ? 4 : 1.5; }

  const Quality quality;

  /// Each of `options` becomes a #define. A DECAL option also adds a polygon offset, against z-fighting with the
  /// terrain.
  Qt3DRender::QEffect* get(const QString& shader, Pass pass, const QStringList& options = {});

 private:
  Qt3DCore::QNode* owner_;
  std::map<QString, Qt3DRender::QEffect*> effects_;
};

}  // namespace grouser
