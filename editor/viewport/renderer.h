#pragma once

#include <QImage>
#include <QSurfaceFormat>
#include <memory>

#include "simcore/base/result.h"
#include "simcore/frame/frame.h"

namespace grouser {

/// Call before the application object is made.
void prepareGraphics();
/// Call before the first Renderer is made. It also chooses antialiasing, which a software renderer does without.
Result<> checkGraphics();

/// Draws Frames with Qt 3D, and only when asked, so an idle editor uses no processor time.
class Renderer {
 public:
  /// `surface` is a QWindow, or a QOffscreenSurface with the size of its pictures. It must outlive the renderer.
  explicit Renderer(QObject& surface, const QSize& offscreen = {});
  ~Renderer();

  /// `pixelScale` is device pixels to a pixel of a Line's width.
  void draw(const Frame& frame, const Camera& camera, const QSize& pixels, double pixelScale);
  /// Qt 3D takes a few frames to bring in new shaders and textures. While this holds, draw again.
  bool isSettling() const;
  /// The last frame drawn, once it has settled. Null if the graphics driver gives none.
  QImage capture();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// A picture without a window. It still needs a display.
Result<QImage> renderImage(const Frame& frame, const Camera& camera, const QSize& size);

}  // namespace grouser
