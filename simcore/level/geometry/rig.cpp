#include "simcore/level/geometry/rig.h"

#include <algorithm>
#include <tuple>

namespace grouser {

Vec3 directionOf(Axis axis) {
  const std::array axes{forward, leftward, upward};
  return axes[static_cast<std::size_t>(axis) / 2] * (static_cast<int>(axis) % 2 == 0 ? 1.0 : -1.0);
}

Quat Rig::turn() const {
  const Vec3 top = directionOf(up);
  // If forward is parallel to up, use another axis here. findRigFaults reports the error.
  const Vec3 ahead = glm::dot(directionOf(forward), top) == 0 ? directionOf(forward) : Vec3(top.z, top.x, top.y);
  const Quat askew =
      pitch == 0 && roll == 0 ? headingRotation(glm::radians(yaw)) : rotationFromDegrees({pitch, yaw, roll});
  return askew * glm::quat_cast(glm::transpose(Mat3(glm::cross(top, ahead), top, ahead)));
}

void Rig::setTurn(const Quat& wanted) {
  const auto nearest = [&](const Vec3& direction, const Vec3& across) {
    constexpr std::array axes{Axis::PlusZ, Axis::MinusZ, Axis::PlusX, Axis::MinusX, Axis::PlusY, Axis::MinusY};
    return std::ranges::max(axes, {}, [&](Axis axis) {
      return glm::dot(directionOf(axis), across) != 0 ? -infinity : glm::dot(wanted * directionOf(axis), direction);
    });
  };
  up = nearest(upward, Vec3(0));
  forward = nearest(grouser::forward, directionOf(up));
  pitch = yaw = roll = 0;
  const Vec3 degrees = glm::round(degreesFromRotation(wanted * glm::conjugate(turn())) * 100.0) / 100.0 + 0.0;
  std::tie(pitch, yaw, roll) = std::tie(degrees.x, degrees.y, degrees.z);
}

void Rig::reverse() {
  forward = opposite(forward);
  pitch = 0.0 - pitch;
  roll = 0.0 - roll;
}

std::vector<RigTurret> Rig::turrets() const {
  std::vector<RigTurret> all{{{}, turret, gun, turretPivot, gunPivot, turretTurn}};
  all.insert(all.end(), moreTurrets.begin(), moreTurrets.end());
  return all;
}

const FieldTable& RigTurret::fields() {
  static const FieldTable table{
      field("turret", &RigTurret::turret, "The nodes of the turret."),
      field("gun", &RigTurret::gun, "The nodes of its gun."),
      field("turret_pivot", &RigTurret::turretPivot, "As for the main turret.").in("m"),
      field("gun_pivot", &RigTurret::gunPivot, "As for the main gun.").in("m"),
      field("turret_turn", &RigTurret::turretTurn, "How far to the left it is turned in the model.")
          .in("°")
          .range(-180, 180),
  };
  return table;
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
      field("sure", &RigGuess::sure,
            "1 means sure, and 0.5 that another answer is nearly as good. It is no measured rate.")
          .range(0, 1),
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
      field("type", &Rig::type, "What the vehicle is for. It sets an automatic class, or a crawler's low speed."),
      field("forward", &Rig::forward, "The axis of the imported model that its front points along."),
      field("up", &Rig::up, "The axis of the imported model that its top points along."),
      field("yaw", &Rig::yaw, "Turns a model that stands askew to the left.").in("°").range(-180, 180),
      field("pitch", &Rig::pitch, "Lowers the nose of a model that is raked.").in("°").range(-180, 180),
      field("roll", &Rig::roll, "Raises the left side of a model that leans.").in("°").range(-180, 180),
      field("scale", &Rig::scale, "Multiplies the size of the model.").range(1e-5, 1e5),
      field("hull", &Rig::hull, "The nodes whose convex hull collides. If empty, all that has no other role."),
      field("turret", &Rig::turret, "The nodes of the turret."),
      field("gun", &Rig::gun, "The nodes of the gun."),
      field("hidden", &Rig::hidden, "Nodes that are left out, such as spare parts."),
      field("trailer", &Rig::trailer,
            "The nodes of a trailer in the same model. They are left out, and imported as a second vehicle."),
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
      field("more_turrets", &Rig::moreTurrets, "Further turrets on the hull. They follow the aim, and do not fire."),
      field("tread", &Rig::tread, "Paint a tread that scrolls onto a track that has no texture of its own."),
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
