// Draws Frames with Qt 3D, into a window or offscreen.
#pragma once

#include <QImage>
#include <QSurfaceFormat>
#include <memory>
#include <optional>

#include "editor/viewport/draw_counts.h"
#include "editor/viewport/quality.h"
#include "simcore/core/result.h"
#include "simcore/view/frame.h"

class QOffscreenSurface;

namespace grouser {

/// Selects Qt 3D's OpenGL renderer and the surface format. Call this before the QApplication is created.
void prepareGraphics();
/// Checks for OpenGL 3.3, detects a software renderer for `automaticQuality`, and sets the windows' antialiasing. Call
/// this before the first Renderer is created.
Result<> checkGraphics(std::optional<Quality> wanted = {});

/// Low for a software renderer, and otherwise high.
Quality automaticQuality();

/// What a frame may give up, to be drawn sooner.
struct Shortcuts {
  double resolution = 1;  ///< The share of the pixels each way that the scene has. Lines and text always have them all.
  bool mayDefer = false;  ///< Distant roads and buildings that are new may wait for a later frame.
};

/// Draws only on request, so that an idle editor uses no processor time.
class Renderer {
 public:
  /// `surface` is a QWindow, or a QOffscreenSurface with its picture size in `offscreen`. It must outlive the renderer.
  Renderer(QObject& surface, Quality quality, const QSize& offscreen = {});
  ~Renderer();

  /// `pixelScale` is the number of device pixels per logical pixel, the unit of line widths and text sizes.
  void draw(const Frame& frame, const Camera& camera, const QSize& pixels, double pixelScale,
            const Shortcuts& shortcuts = {});
  /// Qt 3D takes a few frames to load new shaders and textures. Keep drawing while this returns true.
  bool isSettling() const;
  /// The draw calls and triangles of the last frame.
  DrawCounts counts() const;
  /// The last frame drawn, once it has settled. Null if the graphics driver gives none.
  QImage capture();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// Renders pictures without a window. It still needs a display, and `checkGraphics` must have succeeded.
class OffscreenRenderer {
 public:
  OffscreenRenderer(const QSize& size, Quality quality);
  ~OffscreenRenderer();

  Result<QImage> take(const Frame& frame, const Camera& camera);

 private:
  QSize size_;
  int scale_;  ///< The supersampling factor, for smooth edges.
  std::unique_ptr<QOffscreenSurface> surface_;
  std::unique_ptr<Renderer> renderer_;
};

}  // namespace grouser
