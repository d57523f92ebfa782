// Narrowphase collision of convex hulls, with each other and with boxes.
#pragma once

class btCollisionDispatcher;

namespace grouser {

/// Has the dispatcher test two convex shapes' boxes first, each in its own axes. Most parts of a turned tank are near a
/// crate only by their bounds in the world's axes, and Bullet would run GJK for each of them.
void screenHullContacts(btCollisionDispatcher& dispatcher);

}  // namespace grouser
