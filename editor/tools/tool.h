// The base class of the viewport's editing tools, and the pointer state that they receive.
#pragma once

#include <optional>
#include <string>

#include "editor/document/document.h"

namespace grouser {

/// The mouse's position and modifier keys, with the camera and the screen size needed to turn it into a ray.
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

/// How near the pointer must be to a handle or a waypoint to grab it, in pixels.
inline constexpr double grabPixels = 11;

/// The drag threshold: a press counts as a click until the pointer has moved this many pixels.
inline constexpr double dragThresholdPixels = 4;

enum class ToolKey { Escape, Enter, Delete };

/// Turns pointer and key events into edits of the document. A tool uses no widgets, so tests can drive it directly.
class Tool {
 public:
  explicit Tool(Document& document) : document_(document) {}
  virtual ~Tool() = default;

  virtual void press(const Pointer&) = 0;
  /// Called whether or not the button is held.
  virtual void move(const Pointer&) {}
  virtual void release() {}
  /// Called many times a second while `isAnimated` holds.
  virtual void advance(double /*seconds*/) {}
  virtual bool isAnimated() const { return false; }
  /// Returns whether it used the key.
  virtual bool key(ToolKey) { return false; }
  /// Cancels any operation in progress.
  virtual void leave() {}

  /// The frame to draw while this tool is active.
  virtual Frame frame() const;
  /// What the buttons do now, for the status line.
  virtual std::string hint() const = 0;
  /// The bounds that the Focus command should frame.
  virtual Box focus() const;

 protected:
  Document& document_;
};

}  // namespace grouser
