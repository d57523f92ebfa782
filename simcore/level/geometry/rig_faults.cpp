#include "simcore/level/geometry/rig_faults.h"

#include <string>
#include <vector>

#include "simcore/core/text.h"

namespace grouser {

namespace {

std::string nameOf(const Model& model, const Wheel& wheel) {
  return wheel.nodes.empty() ? "without parts" : inQuotes(model.nodes[wheel.nodes[0]].name);
}

void findCrossedBones(const Model& model, Chassis& chassis) {
  const auto along = [&](const Wheel& wheel) { return transformPoint(chassis.fromModel, model.origin(wheel.bone)).z; };
  const auto crossed = std::ranges::adjacent_find(chassis.wheels, [&](const Wheel& front, const Wheel& rear) {
    return front.side == rear.side && front.bone >= 0 && rear.bone >= 0 &&
           along(front) < along(rear) - front.radius / 2;
  });
  if (crossed == chassis.wheels.end()) return;
  chassis.warnings.push_back("The bones of " + nameOf(model, *crossed) + " and the wheel behind it are crossed.");
}

void findWheelFaults(const Model& model, Chassis& chassis) {
  std::vector<std::string> crossed;
  for (const Side side : bothSides) {
    int count = 0;
    int onBelt = 0;
    int unpaired = 0;
    for (const Wheel& wheel : chassis.wheels) {
      if (wheel.side != side) continue;
      const std::string name = nameOf(model, wheel);
      if (wheel.radius <= 0) {
        chassis.errors.push_back("The wheel " + name + " has no mesh to measure; unbind it.");
      } else if (wheel.hub.x * signOf(side) <= 0 && !(chassis.kind == RigKind::Wheeled && wheel.isCentral())) {
        crossed.push_back(name);
      }
      count += wheel.road;
      onBelt += wheel.road && wheel.isOnBelt;
      unpaired += wheel.road && wheel.isOnBelt && wheel.bone < 0;
    }
    const std::string subject = "The " + choiceName(side) + " side ";
    const bool isTrailer = count == 1 && chassis.kind == RigKind::Wheeled && chassis.hasOneAxle();
    if (count < 2 && !isTrailer) {
      chassis.errors.push_back(subject + "needs at least two road wheels.");
    } else if (unpaired > 0 && unpaired < onBelt && !chassis.tracks[indexOf(side)].bounds.empty()) {
      chassis.warnings.push_back(subject + "has road wheels without a bone (" + std::to_string(unpaired) +
                                 "); the track will not bend under them.");
    }
  }
  if (!crossed.empty()) {
    chassis.errors.push_back("The wheel " + crossed[0] + (crossed.size() > 1 ? ", among others," : "") +
                             " is not on the side it is bound to. Bind it to the other, or change Forward.");
  }
  if (chassis.hull.size() < 4) chassis.errors.emplace_back("No mesh is left to be the hull; bind one.");
}

}  // namespace

void findRigFaults(const Model& model, const Rig& rig, Chassis& chassis) {
  if (glm::dot(directionOf(rig.forward), directionOf(rig.up)) != 0)
    chassis.errors.emplace_back("Forward and Up lie along one axis; change one of them.");
  findWheelFaults(model, chassis);
  findCrossedBones(model, chassis);
}

}  // namespace grouser
