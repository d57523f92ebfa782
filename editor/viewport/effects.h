// The render passes, and a cache of the Qt 3D effects (shader programs with render states) that draw in them.
#pragma once

#include <map>

#include <Qt3DRender/QEffect>
#include <Qt3DRender/QFilterKey>
#include <Qt3DRender/QShaderProgram>

#include "editor/viewport/quality.h"

namespace grouser {

/// The render passes, in drawing order.
enum class Pass { Shadow, Mask, Scene, Ground, Sky, Blend, Enlarge, Outline, Overlay, Text };
Qt3DRender::QFilterKey* filterKeyFor(Pass pass);

/// The shaders of resources/shaders with their render states, each compiled once for each set of options.
class Effects {
 public:
  Effects(Qt3DCore::QNode* owner, Quality wanted) : quality(wanted), owner_(owner) {}

  /// The screen-space error that a level of detail may have, in pixels.
  double allowedPixels() const { return quality == Quality::Low ? 4 : 1.5; }

  const Quality quality;

  /// Each of `options` becomes a #define. A DECAL option also adds a polygon offset, against z-fighting with the
  /// terrain. The option CULLED leaves out back faces, and makes no new shader.
  Qt3DRender::QEffect* get(const QString& shader, Pass pass, const QStringList& options = {});

  /// Sets a #define that every shader has, and compiles them anew if it has changed. Returns whether it has.
  bool define(const QString& name, int value);

 private:
  struct Program {
    Qt3DRender::QShaderProgram* program = nullptr;
    QString shader;
    QByteArray header;
  };

  void compile(const Program& source) const;

  std::map<QString, Program> programs_;
  std::map<QString, int> defines_{{"LAMPS", 0}, {"GROUND_TEXTURES", 0}, {"GRID", 0}};
  Qt3DCore::QNode* owner_;
  std::map<QString, Qt3DRender::QEffect*> effects_;
};

}  // namespace grouser
