#include "simcore/geometry/rig.h"

namespace grouser {

Quat turnToForward(Axis axis) {
  constexpr std::array headings{0.0, pi, -pi / 2, pi / 2};
  return headingRotation(headings[static_cast<std::size_t>(axis)]);
}

const FieldTable& RigWheel::fields() {
  static const FieldTable table{
      field("parts", &RigWheel::parts, "The nodes that turn as this wheel."),
      field("bone", &RigWheel::bone, "The track's bone that rises and falls with this wheel, if any."),
      field("hub", &RigWheel::hub, "Its centre in the imported model. A wheel without parts needs this and a radius.")
          .in("m")
          .range(-1e6, 1e6),
      field("radius", &RigWheel::radius, "In the imported model. Auto measures its parts.").in("m").range(1e-6, 1e6),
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
      field("scale", &Rig::scale, "Multiplies the size of the model.").range(1e-5, 1e5),
      field("hull", &Rig::hull, "The nodes whose convex hull collides. If empty, all that has no other role."),
      field("turret", &Rig::turret, "The nodes of the turret."),
      field("gun", &Rig::gun, "The nodes of the gun."),
      field("hidden", &Rig::hidden, "Nodes that are left out, such as spare parts."),
      field("left", &Rig::left, "The running gear or the limbs on its own left."),
      field("right", &Rig::right, "The running gear or the limbs on its own right."),
      field("clips", &Rig::clips, "A humanoid's clips, by name."),
  };
  return table;
}

}  // namespace grouser
