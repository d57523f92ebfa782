#include "simcore/world/traces.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "simcore/geometry/primitives.h"
#include "simcore/geometry/weapon_models.h"
#include "simcore/physics/running_gear.h"

namespace grouser {

namespace {

constexpr double dustSeconds = 1.8;

/// A metre square, with three cleats.
const std::shared_ptr<const RiggedModel>& markModel() {
  static const auto model = [] {
    Mesh mesh;
    for (const float z : {-0.5F, -0.167F, 0.167F})
      addFace(mesh, {{-0.5F, 0, z}, {-0.5F, 0, z + 0.24F}, {0.5F, 0, z + 0.24F}, {0.5F, 0, z}});
    return modelOf({mesh}, {{.name = "Mark", .colour = rgb(0x2e2416), .decal = 1, .opacity = 0.42F}});
  }();
  return model;
}

}  // namespace

void GroundTraces::follow(const Actor& vehicle, const Level& level, const Land& land, double seconds) {
  constexpr std::size_t mostMarks = 1600;
  constexpr std::size_t mostDust = 160;
  const RunningGear& gear = *vehicle.body->gear();
  std::size_t wheel = 0;
  for (int index = 0; index < 2; ++index) {
    const SideSpec& side = gear.spec().sides[index];
    wheel += side.wheels.size();
    const Vec3 under =
        vehicle.state.pose.position + vehicle.state.pose.rotation * Vec3(side.x, 0, side.wheels.back().hub.z);
    const Vec3 place = land.terrain->groundAt(under);
    const double stride = 1.7 * side.wheels[0].radius;
    const bool marks = gear.wheels()[wheel - 1].grounded && std::abs(under.y - place.y) < 0.6 * stride &&
                       !land.pavement->heightAt(place, 0.5, 0.5);
    if (!marks) {
      lastPlaces_.erase({vehicle.state.id, index});
      continue;
    }
    Vec3& last = lastPlaces_.try_emplace({vehicle.state.id, index}, place).first->second;
    const double gone = glm::distance(last, place);
    if (gone < stride) continue;
    const Vec3 from = std::exchange(last, place);
    const CellRange cell = land.terrain->cellsUnder({place, place});
    const std::vector<Id>& materials = land.terrain->layout().materials;
    const auto material = static_cast<std::size_t>(land.terrain->material(cell.x0, cell.z0));
    const GroundMaterial& ground =
        level.settings().groundMaterial(material < materials.size() ? materials[material] : Id());
    // What gives under a wheel resists its rolling.
    if (gone > 4 * stride || ground.rollingResistance < 0.025) continue;
    const Vec3 middle = land.terrain->groundAt((from + place) / 2.0);
    marks_.push_back({middle + upward * 0.01,
                      standingOn(land.terrain->normalAt(middle, gone / 2), headingOf(place - from)),
                      {side.width, 1, gone}});
    marked_ = true;
    const double speed = glm::length(vehicle.state.velocity);
    if (speed > 2.5 && ground.grip > 0.45)
      dust_.push_back(
          {place, stride * std::min(0.7 + speed / 8, 2.0) * (1 + 0.3 * std::sin(37 * seconds + index)), seconds});
  }
  while (marks_.size() > mostMarks) marks_.pop_front();
  while (!dust_.empty() && (dust_.size() > mostDust || dust_.front().born + dustSeconds < seconds)) dust_.pop_front();
}

void GroundTraces::show(Frame& frame, double seconds) {
  if (std::exchange(marked_, false)) {
    Instance marks;
    marks.look.model = markModel();
    marks.copies.assign(marks_.begin(), marks_.end());
    markScene_.put(std::move(marks));
  }
  frame.batches.insert(markScene_.batches().begin(), markScene_.batches().end());
  Instance cloud;
  cloud.look.model = dustModel();
  for (const Dust& dust : dust_) {
    const double age = (seconds - dust.born) / dustSeconds;
    if (age > 0 && age < 1)
      cloud.copies.push_back({.position = dust.place + upward * (dust.size * (0.2 + 1.2 * age)),
                              .scale = Vec3(dust.size * std::sin(pi * std::sqrt(age)))});
  }
  Scene scene;
  if (!cloud.copies.empty()) scene.put(std::move(cloud));
  frame.batches.insert(scene.batches().begin(), scene.batches().end());
}

}  // namespace grouser
