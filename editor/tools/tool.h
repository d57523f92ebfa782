#pragma once

#include <optional>
#include <string>

#include "editor/document/document.h"

namespace grouser {

/// The mouse over a view.
struct Pointer {
  Camera camera;
  Vec2 pixel{0};
  Vec2 screen{1280, 720};
  bool shift = false;
  bool control = false;

  Ray ray() const { return camera.rayThrough(pixel, screen); }
  double pixelsTo(const Vec3& point) const {
    const std::optional<Vec2> seen = camera.project(point, screen);
    return seen ? glm::distance(*seen, pixel) : infinity;
  }
};

/// How near the pointer must be to a dot to take it, in pixels.
inline constexpr double grabPixels = 11;

/// Until the pointer has moved this many pixels, a press is a click and no drag.
inline constexpr double shakePixels = 4;

enum class ToolKey { Escape, Enter, Delete };

/// Rays and keys in, edits out. A tool knows no widgets, so tests can drive it directly.
class Tool {
 public:
  explicit Tool(Document& document) : document_(document) {}
  virtual ~Tool() = default;

  virtual void press(const Pointer&) = 0;
  /// With the button up or down.
  virtual void move(const Pointer&) {}
  virtual void release() {}
  /// Called many times a second while `isAnimated` holds.
  virtual void advance(double /*seconds*/) {}
  virtual bool isAnimated() const { return false; }
  /// Returns whether it used the key.
  virtual bool key(ToolKey) { return false; }
  /// Drops whatever is half done.
  virtual void leave() {}

  /// What to show while this tool is in hand.
  virtual Frame frame() const;
  /// What the buttons do now, for the status line.
  virtual std::string hint() const = 0;
  /// What Focus should fill the view with.
  virtual Box focus() const;

 protected:
  Document& document_;
};

}  // namespace grouser
