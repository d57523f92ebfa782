#include "simcore/view/ground_marks.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "simcore/level/geometry/primitives.h"
#include "simcore/level/geometry/weapon_models.h"

namespace grouser {

namespace {

constexpr double dustSeconds = 1.8;

/// The model of one track mark: a metre square, with three cleat prints.
const std::shared_ptr<const RiggedModel>& cleatMarkModel() {
  static const auto model = [] {
    Mesh mesh;
    for (const float z : {-0.5F, -0.167F, 0.167F})
      addFace(mesh, {{-0.5F, 0, z}, {-0.5F, 0, z + 0.24F}, {0.5F, 0, z + 0.24F}, {0.5F, 0, z}});
    return modelOf({mesh}, {{.name = "Mark", .colour = rgb(0x2e2416), .decal = 1, .opacity = 0.42F}});
  }();
  return model;
}

/// The model of one tyre mark: a metre square, with the three ribs of a tread.
const std::shared_ptr<const RiggedModel>& tyreMarkModel() {
  static const auto model = [] {
    Mesh mesh;
    for (const float x : {-0.5F, -0.14F, 0.22F})
      addFace(mesh, {{x, 0, -0.5F}, {x, 0, 0.5F}, {x + 0.28F, 0, 0.5F}, {x + 0.28F, 0, -0.5F}});
    return modelOf({mesh}, {{.name = "Mark", .colour = rgb(0x2e2416), .decal = 1, .opacity = 0.36F}});
  }();
  return model;
}

}  // namespace

void GroundMarks::follow(const ActorSnapshot& vehicle, const Appearance& look, const Level& level, const Land& land,
                         double seconds) {
  constexpr std::size_t mostMarks = 1600;
  constexpr std::size_t mostDust = 160;
  const Chassis& chassis = look.model->chassis;
  const double scale = look.world.scale.x;
  // The rearmost road wheel of each side leaves the mark.
  std::array<const Wheel*, 2> rearmost{};
  std::array<bool, 2> grounded{};
  std::size_t next = 0;
  for (const Wheel& wheel : chassis.wheels) {
    if (!wheel.road || next == vehicle.wheels.size()) continue;
    rearmost[indexOf(wheel.side)] = &wheel;
    grounded[indexOf(wheel.side)] = vehicle.wheels[next++].grounded;
  }
  for (int index = 0; index < 2 && rearmost[index]; ++index) {
    const Track& side = chassis.tracks[index];
    const Vec3 under =
        vehicle.pose.position + vehicle.pose.rotation * (Vec3(side.x, 0, rearmost[index]->hub.z) * scale);
    const Vec3 place = land.terrain->groundAt(under);
    const double stride = 1.7 * chassis.beltRadius(*rearmost[index]) * scale;
    const bool marks =
        grounded[index] && std::abs(under.y - place.y) < 0.6 * stride && !land.pavement->heightAt(place, 0.5, 0.5);
    if (!marks) {
      lastPlaces_.erase({vehicle.id, index});
      continue;
    }
    Vec3& last = lastPlaces_.try_emplace({vehicle.id, index}, place).first->second;
    const double gone = glm::distance(last, place);
    if (gone < stride) continue;
    const Vec3 from = std::exchange(last, place);
    const CellRange cell = land.terrain->cellsUnder({place, place});
    const std::vector<Id>& materials = land.terrain->layout().materials;
    const auto material = static_cast<std::size_t>(land.terrain->material(cell.x0, cell.z0));
    const GroundMaterial& ground =
        level.settings().groundMaterial(material < materials.size() ? materials[material] : Id());
    // Leave no mark after a jump in position, or on hard ground, which is told by its low rolling resistance.
    if (gone > 4 * stride || ground.rollingResistance < 0.025) continue;
    const Vec3 middle = land.terrain->groundAt((from + place) / 2.0);
    marks_[!vehicle.trackTravel.empty()].push_back(
        {middle + upward * 0.01,
         standingOn(land.terrain->normalAt(middle, gone / 2), headingOf(place - from)),
         {side.width * scale, 1, gone}});
    marked_ = true;
    const double speed = glm::length(vehicle.velocity);
    if (speed > 2.5 && ground.grip > 0.45)
      dust_.push_back(
          {place, stride * std::min(0.7 + speed / 8, 2.0) * (1 + 0.3 * std::sin(37 * seconds + index)), seconds});
  }
  for (std::deque<Transform>& marks : marks_) {
    while (marks.size() > mostMarks) marks.pop_front();
  }
  while (!dust_.empty() && (dust_.size() > mostDust || dust_.front().born + dustSeconds < seconds)) dust_.pop_front();
}

void GroundMarks::show(Frame& frame, double seconds) {
  for (std::size_t kind = 0; marked_ && kind < marks_.size(); ++kind) {
    Instance marks{{kind}, {kind == 0 ? tyreMarkModel() : cleatMarkModel()}};
    marks.copies.assign(marks_[kind].begin(), marks_[kind].end());
    if (!marks.copies.empty()) markScene_.put(std::move(marks));
  }
  marked_ = false;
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
