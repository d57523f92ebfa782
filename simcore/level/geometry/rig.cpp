#include "simcore/level/geometry/rig.h"

namespace grouser {

Vec3 directionOf(Axis axis) {
  const std::array axes{forward, leftward, upward};
  return axes[static_cast<std::size_t>(axis) / 2] * (static_cast<int>(axis) % 2 == 0 ? 1.0 : -1.0);
}

Quat Rig::turn() const {
  const Vec3 top = directionOf(up);
  // If forward is parallel to up, use another axis here. findRigFaults reports the error.
  const Vec3 ahead = glm::dot(directionOf(forward), top) == 0 ? directionOf(forward) : Vec3(top.z, top.x, top.y);
  return headingRotation(glm::radians(yaw)) * glm::quat_cast(glm::transpose(Mat3(glm::cross(top, ahead), top, ahead)));
}

const FieldTable& RigPiece::fields() {
  static const FieldTable table{
      field("name", &RigPiece::name, "Its path is its node's, a slash and this."),
      field("node", &RigPiece::node, "The node, or the earlier piece, that it is taken from."),
      field(
          "low", &RigPiece::low,
          "A corner of its box in the imported model. A connected mesh island goes to the smallest box that holds it.")
          .in("m"),
      field("high", &RigPiece::high, "The opposite corner.").in("m"),
      field("cut", &RigPiece::cut,
            "Take instead the triangles in the box, out of the mesh island that reaches beyond it and has most there."),
      field("radius", &RigPiece::radius, "Makes a cut round, about an axle through the middle of the box.")
          .in("m")
          .range(0, 1e9),
  };
  return table;
}

const FieldTable& RigGuess::fields() {
  static const FieldTable table{
      field("what", &RigGuess::what, "The rig's field, as in left.road_wheels."),
      field("sure", &RigGuess::sure, "From 0 to 1. It ranks the evidence, and is no measured rate.").range(0, 1),
      field("why", &RigGuess::why, "The evidence."),
  };
  return table;
}

const FieldTable& RigWheel::fields() {
  static const FieldTable table{
      field("parts", &RigWheel::parts, "The nodes that turn as this wheel."),
      field("bone", &RigWheel::bone, "The track's bone that rises and falls with this wheel, if any."),
      field("hub", &RigWheel::hub, "Its centre in the imported model. A wheel without parts needs this and a radius.")
          .in("m")
          .range(-1e6, 1e6),
      field("radius", &RigWheel::radius, "In the imported model. Auto measures its parts.").in("m").range(1e-6, 1e6),
      field("steers", &RigWheel::steers, "On a car. Auto steers the wheels ahead of the middle."),
  };
  return table;
}

const FieldTable& RigSide::fields() {
  static const FieldTable table{
      field("track", &RigSide::track, "The track's meshes."),
      field("road_wheels", &RigSide::roadWheels, "The sprung wheels that carry the weight."),
      field("upper_wheels", &RigSide::upperWheels, "Sprocket, idler and return rollers, which only spin."),
      field("upper_arm", &RigSide::upperArm, "A humanoid's bone from the shoulder to the elbow."),
      field("forearm", &RigSide::forearm, "A humanoid's bone from the elbow to the wrist."),
      field("hand", &RigSide::hand, "A humanoid's bone at the wrist."),
      field("foot", &RigSide::foot, "A humanoid's bone at the ankle, by which the speed of its clips is measured."),
  };
  return table;
}

const FieldTable& RigClips::fields() {
  static const FieldTable table{
      field("idle", &RigClips::idle, "Standing. Without it, the mean of the walk."),
      field("walk", &RigClips::walk, "Walking, on the spot or forward. Without it, the run slowed down."),
      field("run", &RigClips::run, "Running. Without it, the walk sped up."),
      field("fall", &RigClips::fall, "In the air."),
  };
  return table;
}

const FieldTable& Rig::fields() {
  static const FieldTable table{
      field("kind", &Rig::kind, "What sort of thing the model is."),
      field("forward", &Rig::forward, "The axis of the imported model that its front points along."),
      field("up", &Rig::up, "The axis of the imported model that its top points along."),
      field("yaw", &Rig::yaw, "Turns a model that stands askew to the left.").in("°").range(-180, 180),
      field("scale", &Rig::scale, "Multiplies the size of the model.").range(1e-5, 1e5),
      field("hull", &Rig::hull, "The nodes whose convex hull collides. If empty, all that has no other role."),
      field("turret", &Rig::turret, "The nodes of the turret."),
      field("gun", &Rig::gun, "The nodes of the gun."),
      field("hidden", &Rig::hidden, "Nodes that are left out, such as spare parts."),
      field("left", &Rig::left, "The running gear or the limbs on its own left."),
      field("right", &Rig::right, "The running gear or the limbs on its own right."),
      field("clips", &Rig::clips, "A humanoid's clips, by name."),
      field("turret_pivot", &Rig::turretPivot, "A point on the turret's axis, in the imported model. Auto measures it.")
          .in("m"),
      field("gun_pivot", &Rig::gunPivot, "The point that the gun rises about, in the imported model. Auto measures it.")
          .in("m"),
      field("turret_turn", &Rig::turretTurn, "How far to the left the turret is turned in the model.")
          .in("°")
          .range(-180, 180),
      field("links", &Rig::links, "Draw links in place of a track that cannot scroll."),
      field("link", &Rig::link, "The node or the piece that is one link. If empty, the built-in link."),
      field("link_pitch", &Rig::linkPitch, "From one such link to the next, in the imported model. Auto is its length.")
          .in("m")
          .range(1e-6, 1e6),
      field("pieces", &Rig::pieces, "Parts of meshes that are split out, to be bound as nodes are.").folded(),
      field("guesses", &Rig::guesses, "How sure each guess is that has not been changed by hand.").folded(),
  };
  return table;
}

}  // namespace grouser
