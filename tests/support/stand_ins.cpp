#include "tests/support/stand_ins.h"

#include "simcore/level/geometry/primitives.h"

namespace grouser {
namespace {

class StandInBuilder {
 public:
  int addNode(const std::string& name, const Vec3& origin, int parent = -1) {
    model_.nodes.push_back({name, {}, parent, Transform{origin}.matrix()});
    model_.assignPaths();
    return static_cast<int>(model_.nodes.size()) - 1;
  }

  /// Returns the node's path.
  std::string addShape(const std::string& name, Shape shape, const Vec3& centre, const Vec3& size) {
    Mesh mesh = unitShape(shape)->model->meshes[0];
    mesh.node = addNode(name, centre);
    for (Vertex& vertex : mesh.vertices) vertex.position = centre + (Vec3(vertex.position) - upward * 0.5) * size;
    model_.meshes.push_back(mesh);
    return name;
  }

  RigWheel addWheel(const std::string& name, const Vec3& hub, double radius, double width) {
    return {{}, {addShape(name, Shape::Cylinder, hub, {width, 2 * radius, 2 * radius})}};
  }

  /// The bottom run alone, each cross-piece held by its own wheel's bone.
  void addTrack(RigSide& side, const std::string& name, const std::vector<Vec3>& hubs, const TankShape& shape) {
    Mesh mesh{addNode("Track_line_" + name, Vec3(0))};
    side.track = {model_.nodes[mesh.node].path};
    for (std::uint32_t i = 0; i < hubs.size(); ++i) {
      const int bone = addNode("Suspension_bone0" + std::to_string(i + 1) + '_' + name, hubs[i]);
      model_.nodes[bone].isBone = true;
      side.roadWheels[i].bone = model_.nodes[bone].path;
      mesh.joints.push_back({bone});
      for (const double across : {-0.5, 0.5}) {
        mesh.vertices.push_back(
            {Vec3(hubs[i].x + across * shape.trackWidth, 0, hubs[i].z), -upward, Vec2(2 * hubs[i].z, across)});
        mesh.influences.push_back({{static_cast<std::uint16_t>(i)}, {1}});
      }
      if (i > 0) mesh.indices.insert(mesh.indices.end(), {2 * i, 2 * i + 1, 2 * i - 1, 2 * i, 2 * i - 1, 2 * i - 2});
    }
    // The belt's ends, which bound the idler and the sprocket.
    for (const double end : {-0.5, 0.5}) {
      mesh.vertices.push_back({Vec3(hubs[0].x, shape.endHeight, end * shape.beltLength), upward, {}});
      mesh.influences.push_back({{static_cast<std::uint16_t>(hubs.size())}, {1}});
    }
    mesh.joints.push_back({mesh.node});
    model_.meshes.push_back(mesh);
  }

  StandIn finish(const Rig& rig) {
    model_.materials.resize(1);
    return {std::make_shared<Model>(model_), rig};
  }

 private:
  Model model_;
};

}  // namespace

TankShape TankShape::scaled(double factor) const {
  TankShape result = *this;
  for (double* value :
       {&result.contact, &result.gauge, &result.radius, &result.thickness, &result.trackWidth, &result.endRadius,
        &result.endHeight, &result.length, &result.beltLength, &result.clearance, &result.noseHeight, &result.height}) {
    *value *= factor;
  }
  return result;
}

StandIn standInTank(const TankShape& shape) {
  StandInBuilder builder;
  Rig rig{{}, RigKind::Tracked};
  const double beltEnd = shape.beltLength / 2;
  const double endZ = beltEnd - shape.endRadius - shape.thickness;
  // A tub between the tracks, and a deck over them that is a little longer.
  const double deck = shape.noseHeight;
  rig.hull = {builder.addShape("hull", Shape::Box, upward * (shape.clearance + deck) / 2.0,
                               {shape.gauge - shape.trackWidth, deck - shape.clearance, shape.contact + shape.radius}),
              builder.addShape("hull_deck", Shape::Box, upward * (deck + shape.height) / 2.0,
                               {shape.gauge + shape.trackWidth, shape.height - deck, shape.length})};
  rig.turret = {builder.addShape("turret", Shape::Box, upward * (1.2 * shape.height),
                                 Vec3(0.6 * shape.gauge, 0.4 * shape.height, 0.4 * shape.length))};
  rig.gun = {builder.addShape("gun", Shape::Box, Vec3(0, 1.2 * shape.height, 0.45 * shape.length),
                              Vec3(0.02, 0.02, 0.5) * shape.length)};
  for (const Side side : bothSides) {
    RigSide& gear = rig.side(side);
    const double x = signOf(side) * shape.gauge / 2;
    std::vector<Vec3> hubs;
    for (int i = 0; i < shape.roadWheels; ++i) {
      hubs.emplace_back(x, shape.radius + shape.thickness, shape.contact * (0.5 - i / (shape.roadWheels - 1.0)));
      gear.roadWheels.push_back(builder.addWheel("rowheel_0" + std::to_string(i + 1) + '_' + choiceName(side),
                                                 hubs.back(), shape.radius, 0.8 * shape.trackWidth));
    }
    for (const int end : {1, -1}) {
      gear.upperWheels.push_back(builder.addWheel((end > 0 ? "idler_" : "sprocket_") + choiceName(side),
                                                  {x, shape.endHeight, end * endZ}, shape.endRadius,
                                                  0.8 * shape.trackWidth));
    }
    builder.addTrack(gear, choiceName(side), hubs, shape);
  }
  return builder.finish(rig);
}

StandIn standInWheeled(const Vec3& size, double wheelbase, double frontRadius, std::optional<double> rearRadius) {
  StandInBuilder builder;
  Rig rig{{}, RigKind::Wheeled};
  rig.hull = {builder.addShape("body", Shape::Box, {0, 0.2 + size.y / 2, 0}, size)};
  for (const Side side : bothSides) {
    for (const int end : {1, -1}) {
      const double radius = end > 0 ? frontRadius : rearRadius.value_or(frontRadius);
      rig.side(side).roadWheels.push_back(
          builder.addWheel((end > 0 ? "wheel_front_" : "wheel_rear_") + choiceName(side),
                           {(size.x / 2 - 0.12) * signOf(side), radius, wheelbase / 2 * end}, radius, 0.2));
    }
  }
  return builder.finish(rig);
}

StandIn standInTrailer(const Vec3& size, double underside, const std::vector<double>& axles, double radius) {
  StandInBuilder builder;
  Rig rig{{}, RigKind::Wheeled};
  rig.hull = {builder.addShape("body", Shape::Box, {0, underside + size.y / 2, 0}, size)};
  for (const Side side : bothSides) {
    for (const double z : axles) {
      const std::string name = "wheel_" + std::to_string(rig.side(side).roadWheels.size()) + '_' + choiceName(side);
      rig.side(side).roadWheels.push_back(
          builder.addWheel(name, {(size.x / 2 - 0.12) * signOf(side), radius, z}, radius, 0.2));
    }
  }
  return builder.finish(rig);
}

StandIn standInCar() { return standInWheeled({1.8, 1.3, 4.4}, 2.66, 0.32); }
StandIn standInBus() { return standInWheeled({2.5, 2.8, 10}, 5, 0.47); }

}  // namespace grouser
