#pragma once

#include <map>

#include <Qt3DRender/QEffect>
#include <Qt3DRender/QFilterKey>

#include "editor/viewport/quality.h"

namespace grouser {

/// In the order they are drawn.
enum class Pass { Shadow, Mask, Scene, Ground, Sky, Blend, Outline, Overlay, Text };
Qt3DRender::QFilterKey* filterKeyFor(Pass pass);

/// The shaders of resources/shaders with their render states, each compiled once for each set of options.
class Effects {
 public:
  Effects(Qt3DCore::QNode* owner, Quality wanted) : quality(wanted), owner_(owner) {}

  /// How far a level of detail may stray on the screen.
  double allowedPixels() const { return quality == Quality::Low ? 4 : 1.5; }

  const Quality quality;

  /// `options` become #defines. DECAL also draws the surface in front of the terrain that it lies on.
  Qt3DRender::QEffect* get(const QString& shader, Pass pass, const QStringList& options = {});

 private:
  Qt3DCore::QNode* owner_;
  std::map<QString, Qt3DRender::QEffect*> effects_;
};

}  // namespace grouser
