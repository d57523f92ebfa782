#pragma once

#include "simcore/sim/state/camera.h"

// The moves of the editor's camera. Drags are in pixels.
namespace grouser {

/// Moves the eye so that what is at the target keeps its size. Turning the view brings the usual angle back.
void setFieldOfView(Camera& camera, double degrees);

void orbit(Camera& camera, const Vec2& drag);
/// Turns the view about the eye.
void lookAround(Camera& camera, const Vec2& drag);
void pan(Camera& camera, const Vec2& drag, const Vec2& screen);
/// Positive `notches` of the wheel close in on a point, which stays where it is on the screen.
void zoom(Camera& camera, const Vec3& toward, double notches);
/// `direction` is right, up and ahead. The speed follows the distance to the target, to suit a bolt or a valley.
void fly(Camera& camera, const Vec3& direction, double seconds);

}  // namespace grouser
