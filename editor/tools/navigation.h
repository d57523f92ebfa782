// Moves the editor's camera: orbit, look around, pan, zoom and fly. Drags are in pixels.
#pragma once

#include "simcore/sim/state/camera.h"

namespace grouser {

/// Sets the field of view with a dolly zoom: the eye moves so that objects at the target keep their size on screen.
/// `orbit` and `lookAround` restore the default field of view.
void setFieldOfView(Camera& camera, double degrees);

void orbit(Camera& camera, const Vec2& drag);
/// Turns the view about the eye.
void lookAround(Camera& camera, const Vec2& drag);
void pan(Camera& camera, const Vec2& drag, const Vec2& screen);
/// Zooms in on `toward` for positive `notches` of the mouse wheel. That point stays fixed on the screen.
void zoom(Camera& camera, const Vec3& toward, double notches);
/// `direction` is (right, up, ahead). The speed is proportional to the target's distance, so it suits any scale.
void fly(Camera& camera, const Vec3& direction, double seconds);

}  // namespace grouser
