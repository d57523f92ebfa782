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

/// Call before the application object is made.
void prepareGraphics();
/// Call before the first Renderer is made. It settles what an automatic quality comes to, and the windows'
/// antialiasing.
Result<> checkGraphics(std::optional<Quality> wanted = {});

/// Low for a software renderer, and otherwise high.
Quality automaticQuality();

/// Draws Frames with Qt 3D, and only when asked, so an idle editor uses no processor time.
class Renderer {
 public:
  /// `surface` is a QWindow, or a QOffscreenSurface with the size of its pictures. It must outlive the renderer.
  Renderer(QObject& surface, Quality quality, const QSize& offscreen = {});
  ~Renderer();

  /// `pixelScale` is device pixels to a pixel of a Line's width.
  void draw(const Frame& frame, const Camera& camera, const QSize& pixels, double pixelScale);
  /// Qt 3D takes a few frames to bring in new shaders and textures. While this holds, draw again.
  bool isSettling() const;
  /// Of the last frame.
  DrawCounts counts() const;
  /// The last frame drawn, once it has settled. Null if the graphics driver gives none.
  QImage capture();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// Pictures without a window. It still needs a display, and `checkGraphics` to have passed.
class Photographer {
 public:
  Photographer(const QSize& size, Quality quality);
  ~Photographer();

  Result<QImage> take(const Frame& frame, const Camera& camera);

 private:
  QSize size_;
  int scale_;  ///< Drawn larger and scaled down, for smooth edges.
  std::unique_ptr<QOffscreenSurface> surface_;
  std::unique_ptr<Renderer> renderer_;
};

}  // namespace grouser
