#include "tests/support/vehicle_maker.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "simcore/core/random.h"
#include "simcore/level/geometry/outline.h"

namespace grouser {

namespace {

class VehicleMaker {
 public:
  explicit VehicleMaker(const VehiclePlan& plan) : plan_(plan), random_(plan.seed, 1) {
    const Transform turn{plan.offset, glm::conjugate(plan.frame.turn()), Vec3(plan.scale)};
    made_.toModel = turn.matrix() * Transform{.scale = {plan.mirrored ? -1 : 1, 1, 1}}.matrix();
    made_.model.materials.resize(static_cast<std::size_t>(Role::UpperWheel) + 1);
    made_.radius = radius_ = plan.tracked ? random_.uniform(0.26, 0.4) : random_.uniform(0.35, 0.55);
    pitch_ = radius_ * (plan.interleaved ? 1.3 : plan.tracked ? random_.uniform(2.15, 2.9) : plan.axles == 2 ? 7 : 2.8);
    half_ = pitch_ * (plan.axles - 1) / 2;
    aside_ = std::min(random_.uniform(1.0, 1.3), 0.45 * half_ + 0.35);
    deck_ = 3.6 * radius_;
    addNode("all");
  }

  MadeVehicle make() {
    const double end = half_ + (plan_.tracked ? 3 : 2) * radius_;
    corner_ = {aside_ - 0.45, 0.9 * radius_, end};
    addBox(Role::Hull, "hull", {-corner_.x, corner_.y, -end - (plan_.tracked ? 0 : 0.5)}, {corner_.x, deck_, end});
    addBox(Role::Hull, "locker", {0.1, deck_, -end}, {0.4, deck_ + 0.12, -end + 0.25});
    for (const Side side : bothSides) addGear(side);
    if (plan_.turret) {
      addTurret(end);
    } else {
      const double x = -corner_.x;
      addPrism(
          Role::Hull, "cabin",
          {{x, deck_, 0.5 * end}, {x, deck_ + 0.5, 0.2 * end}, {x, deck_ + 0.5, -0.7 * end}, {x, deck_, -0.72 * end}},
          leftward * (2 * corner_.x));
    }
    if (plan_.decoys) {
      addBox(Role::Hidden, "ground", {-14, -0.3, -11}, {17, -0.09, 15});
      addDisc(Role::Hidden, "spare", {aside_ + 3, radius_, 0}, radius_, 0.2);
    }
    made_.model.assignPaths();
    return std::move(made_);
  }

 private:
  int addNode(const std::string& key) {
    const std::array names{"Cube", "Circle", "Cylinder", "Object", "polySurface", "Колесо", "Mesh", "wheel_well"};
    const auto [entry, isNew] = nodes_.try_emplace(key, static_cast<int>(nodes_.size()));
    if (isNew) {
      const Vec3 anywhere(random_.uniform(-30, 30), random_.uniform(-30, 30), random_.uniform(-30, 30));
      made_.model.nodes.push_back({names[random_.next() % names.size()] + std::to_string(random_.next() % 4),
                                   {},
                                   entry->second > 0 ? 0 : -1,
                                   made_.toModel * Transform{anywhere}.matrix()});
    }
    return entry->second;
  }

  Mesh& addMesh(Role role, const std::string& key) {
    const bool isWheel = NodeRole{role}.isWheel();
    std::string owner = key;
    if (isWheel && plan_.merging == Merging::EachSide) owner = key.substr(0, 4);
    if (isWheel && (plan_.merging == Merging::BothSides || plan_.merging == Merging::Axles)) owner = "wheels";
    if (role != Role::Hidden &&
        (plan_.merging == Merging::IntoHull || plan_.merging == Merging::Skin || plan_.merging == Merging::Welded))
      owner = "hull";
    Mesh mesh{addNode(owner), static_cast<int>(role)};
    if (plan_.merging == Merging::Skin && role != Role::Hidden) {
      mesh.joints = {{addNode("bone " + key)}};
      made_.model.nodes[mesh.joints[0].node].isBone = true;
    }
    return made_.model.meshes.emplace_back(std::move(mesh));
  }

  void addPolygon(Mesh& mesh, const std::vector<Vec3>& corners) const {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const Vec3& corner : corners)
      mesh.vertices.push_back({transformPoint(made_.toModel * posed_, corner), upward, Vec2(corner.x, corner.z)});
    if (!mesh.joints.empty()) mesh.influences.resize(mesh.vertices.size(), {{}, {1}});
    for (std::uint32_t k = 2; k < corners.size(); ++k)
      mesh.indices.insert(mesh.indices.end(), {first, first + k - 1, first + k});
  }

  void addPrism(Role role, const std::string& key, const std::vector<Vec3>& base, const Vec3& along,
                bool capped = true) {
    Mesh& mesh = addMesh(role, key);
    std::vector<Vec3> top;
    for (std::size_t i = 0; i < base.size(); ++i) {
      const Vec3& next = base[(i + 1) % base.size()];
      addPolygon(mesh, {base[i], next, next + along, top.emplace_back(base[i] + along)});
    }
    if (!capped) return;
    addPolygon(mesh, base);
    addPolygon(mesh, top);
  }

  void addBox(Role role, const std::string& key, const Vec3& low, const Vec3& high) {
    addPrism(role, key, {low, {high.x, low.y, low.z}, {high.x, low.y, high.z}, {low.x, low.y, high.z}},
             upward * (high.y - low.y));
  }

  static std::vector<Vec3> circle(const Vec3& centre, const Vec3& u, const Vec3& v, int sides) {
    std::vector<Vec3> corners(sides);
    for (int i = 0; i < sides; ++i)
      corners[i] = centre + u * std::cos(2 * pi * i / sides) + v * std::sin(2 * pi * i / sides);
    return corners;
  }

  void addDisc(Role role, const std::string& key, const Vec3& hub, double radius, double width, int sides = 0) {
    addPrism(role, key,
             circle(hub - leftward * (width / 2), -upward * radius, forward * radius, sides > 0 ? sides : plan_.sides),
             leftward * width);
  }

  /// Joins two shells by a sliver, as careless modelling does.
  void weld(const std::string& key, const Vec3& a, const Vec3& b) {
    addPolygon(addMesh(Role::None, key), {a, b, b + (b - a) * 1e-3 + 1e-3});
  }

  void addWheel(Role role, Side side, int number, const Vec3& hub, double radius) {
    const std::string key = choiceName(side) + std::to_string(number);
    const double sign = signOf(side);
    if (number == 0 && !plan_.tracked)
      posed_ = Transform{hub, headingRotation(glm::radians(plan_.steer))}.matrix() * Transform{-hub}.matrix();
    if (plan_.twinDiscs) {
      for (const double shift : {-0.09, 0.09}) addDisc(role, key, hub + leftward * shift, radius, 0.1);
      for (const Vec3& bolt :
           circle(hub + leftward * (sign * 0.15), upward * (0.5 * radius), forward * (0.5 * radius), 5))
        addDisc(role, key + "bolts", bolt, 0.06 * radius, 0.03, 6);
    } else {
      addDisc(role, key, hub, radius, 0.28);
    }
    posed_ = Mat4(1);
    const Vec3 rim = hub + Vec3(-sign * 0.14, -radius, 0);
    if (plan_.merging == Merging::Welded) weld("hull", rim, corner_ * Vec3(sign, 1, 1));
    if (plan_.merging != Merging::Axles || side != Side::Left) return;
    // Each wheel's inner face narrows to the axle.
    const auto small = circle(Vec3(0, hub.y, hub.z), -upward * (0.2 * radius), forward * (0.2 * radius), plan_.sides);
    for (const double end : {-1.0, 1.0}) {
      const auto large =
          circle(Vec3(end * (hub.x - 0.14), hub.y, hub.z), -upward * radius, forward * radius, plan_.sides);
      made_.model.meshes.push_back({addNode("wheels"), static_cast<int>(Role::None)});
      for (int i = 0; i < plan_.sides; ++i)
        addPolygon(made_.model.meshes.back(),
                   {large[i], large[(i + 1) % plan_.sides], small[(i + 1) % plan_.sides], small[i]});
    }
  }

  void addGear(Side side) {
    const double x = signOf(side) * aside_;
    std::vector<Vec2> rims;
    int number = 0;
    const auto add = [&](Role role, const Vec3& hub, double radius) {
      addWheel(role, side, number++, hub, radius);
      for (const Vec3& point : circle(hub, upward * (radius + 0.01), forward * (radius + 0.01), 16))
        rims.emplace_back(point.z, point.y);
    };
    for (int i = 0; i < plan_.axles; ++i) {
      const double inset = plan_.interleaved ? (i % 2 == 0 ? 0.15 : -0.15) * signOf(side) : 0;
      const double stagger = plan_.staggered ? 0.15 * radius_ * signOf(side) : 0;
      add(Role::RoadWheel, made_.hubs.emplace_back(x + inset, radius_, half_ - i * pitch_ + stagger), radius_);
    }
    if (!plan_.tracked) return;
    for (const double end : {-1, 1})
      add(Role::UpperWheel, {x, 2.1 * radius_, end * (half_ + 2.1 * radius_)}, 0.85 * radius_);
    for (const double place : {-0.5, 0.5}) add(Role::UpperWheel, {x, 2.6 * radius_, place * half_}, 0.35 * radius_);
    made_.upperWheels = 4;
    if (plan_.belt != Belt::None) addBelt(side, convexOutline(rims));
  }

  void addBelt(Side side, const std::vector<Vec2>& outline) {
    const double width = plan_.interleaved ? 0.64 : 0.36;
    const auto at = [&](const Vec2& point) { return Vec3(signOf(side) * aside_ - width / 2, point.y, point.x); };
    const std::string key = "track " + choiceName(side);
    if (plan_.belt == Belt::Band) {
      std::vector<Vec3> loop(outline.size());
      std::ranges::transform(outline, loop.begin(), at);
      addPrism(Role::Track, key, loop, leftward * width, false);
      if (plan_.merging == Merging::Welded) weld("hull", loop[0], corner_ * Vec3(signOf(side), 1, 1));
      return;
    }
    constexpr double linkPitch = 0.17;
    double left = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Vec2 edge = outline[(i + 1) % outline.size()] - outline[i];
      const Vec2 along = glm::normalize(edge) * 0.075;
      const Vec2 out = Vec2(along.y, -along.x) * 0.6;
      for (; left < glm::length(edge); left += linkPitch) {
        const Vec2 middle = outline[i] + glm::normalize(edge) * left;
        addPrism(Role::Track, key,
                 {at(middle - along), at(middle + along), at(middle + along + out), at(middle - along + out)},
                 leftward * width);
      }
      left -= glm::length(edge);
    }
  }

  void addTurret(double end) {
    const double radius = 0.8 * corner_.x;
    const Vec3 ring(0, deck_, 0.15 * half_);
    posed_ = Transform{ring, headingRotation(glm::radians(plan_.turretTurn))}.matrix();
    addPrism(Role::Turret, "turret", circle(Vec3(0), forward * radius, leftward * radius, 12), upward * 0.55);
    addBox(Role::Turret, "hatch", {0, 0.55, -0.3 * radius}, {0.5 * radius, 0.63, 0.2 * radius});
    addBox(Role::Turret, "bin", {-0.5 * radius, 0.15, -1.35 * radius}, {0.5 * radius, 0.45, -0.95 * radius});
    addPrism(Role::Gun, "gun", circle({0, 0.3, 0.8 * radius}, upward * 0.07, leftward * 0.07, 8), forward * end);
    addPrism(Role::Gun, "brake", circle({0, 0.3, 0.8 * radius + end - 0.1}, upward * 0.1, leftward * 0.1, 8),
             forward * 0.3);
    if (plan_.merging == Merging::Welded) weld("hull", {0, 0.37, 0.8 * radius}, {0, 0.55, radius});
    posed_ = Mat4(1);
    if (plan_.merging == Merging::Welded) weld("hull", ring + forward * radius, {corner_.x, deck_, end});
  }

  const VehiclePlan& plan_;
  Random random_;
  MadeVehicle made_;
  std::map<std::string, int> nodes_;
  Mat4 posed_{1};
  double radius_ = 0;
  double pitch_ = 0;
  double half_ = 0;   ///< From the middle to the first axle.
  double aside_ = 0;  ///< From the middle to the wheels.
  double deck_ = 0;
  Vec3 corner_{0};  ///< Of the hull: left, low and front.
};

}  // namespace

VehiclePlan VehiclePlan::from(std::uint64_t seed) {
  Random random(seed);
  const auto below = [&](int count) { return static_cast<int>(random.next() % count); };
  VehiclePlan plan{seed, below(3) > 0};
  plan.axles = plan.tracked ? 4 + below(5) : 2 + below(3);
  plan.sides = 8 + below(17);
  plan.merging = static_cast<Merging>(below(7));
  const bool loose = plan.merging < Merging::Axles;
  plan.belt = static_cast<Belt>(below(3));
  plan.twinDiscs = loose && below(2) == 0;
  plan.interleaved = loose && plan.axles >= 7 && below(2) == 0;
  plan.staggered = loose && plan.tracked && below(3) == 0;
  plan.mirrored = below(2) == 0;
  plan.turret = plan.tracked || plan.axles > 2;
  plan.decoys = below(3) == 0;
  plan.turretTurn = loose && plan.tracked && below(5) == 0 ? random.uniform(10, 40) : 0;
  plan.steer = loose && below(3) == 0 ? random.uniform(5, 20) : 0;
  plan.frame.up = below(2) == 0 ? Axis::PlusY : static_cast<Axis>(below(6));
  do {
    plan.frame.forward = static_cast<Axis>(below(6));
  } while (glm::dot(directionOf(plan.frame.forward), directionOf(plan.frame.up)) != 0);
  plan.frame.yaw = plan.frame.up == Axis::PlusY && loose && below(4) == 0 ? random.uniform(-40, 40) : 0;
  plan.scale = std::pow(10, random.uniform(-2, 2));
  plan.offset = Vec3(random.uniform(-20, 20), random.uniform(-20, 20), random.uniform(-20, 20)) * plan.scale;
  return plan;
}

MadeVehicle buildVehicle(const VehiclePlan& plan) { return VehicleMaker(plan).make(); }

}  // namespace grouser
