#include <QDir>
#include <algorithm>
#include <cmath>
#include <cstring>
#include <string>
#include <vector>

#include "editor/export/export_file.h"
#include "editor/export/level_export.h"
#include "editor/export/obj_text.h"
#include "editor/export/terrain_meshes.h"
#include "editor/export/vehicle_export.h"
#include "importers/model/image.h"
#include "importers/project/pack.h"
#include "importers/project/project_file.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"
#include "tests/support/vehicle_maker.h"

namespace grouser {

namespace {

/// Reads a GLB by the format's own rules, without the library that wrote it.
struct Glb {
  explicit Glb(const std::string& bytes) {
    std::uint32_t length = 0;
    std::memcpy(&length, &bytes.at(12), 4);
    json = Json::parse(bytes.substr(20, length));
    buffer = bytes.substr(28 + length);
  }
  int nodeNamed(const std::string& name) const {
    for (int i = 0; i < std::ssize(json["nodes"]); ++i) {
      if (json["nodes"][i]["name"] == name) return i;
    }
    ADD_FAILURE() << "no node " << name;
    return 0;
  }
  /// A node's keys for one path, end to end.
  std::vector<float> keys(const std::string& name, const std::string& path) const {
    const Json& animation = json["animations"][0];
    for (const Json& channel : animation["channels"]) {
      if (channel["target"]["node"] != nodeNamed(name) || channel["target"]["path"] != path) continue;
      const Json& accessor =
          json["accessors"][animation["samplers"][channel["sampler"].get<int>()]["output"].get<int>()];
      const Json& view = json["bufferViews"][accessor["bufferView"].get<int>()];
      std::vector<float> values(view["byteLength"].get<std::size_t>() / 4);
      std::memcpy(values.data(), &buffer.at(view.value("byteOffset", 0)), 4 * values.size());
      return values;
    }
    return {};
  }

  Json json;
  std::string buffer;
};

TEST(Export, ALevelCarriesItsBodiesItsCollidersAndTheColoursOfItsGround) {
  const Scratch scratch;
  Stage stage;
  stage.shapeGround(
      128, 2, [](double x, double) { return std::max(x, 0.0); }, sand);
  const Id crate = stage.addBlock({-9, 0, 0}, {1, 2, 3}, 40);
  stage.set(std::to_string(crate.value) + ".name=Crate");
  ASSERT_EQ(errorOf(exportLevel(stage.level, stage.models(), {}, scratch / "level.glb")), "");
  const Glb glb(scratch.read("level.glb"));
  const Json& nodes = glb.json["nodes"];
  const auto shapeOf = [&](const Json& body) {
    const Json& collider = nodes[body["children"][0].get<int>()]["extensions"]["OMI_physics_body"]["collider"];
    return glb.json["extensions"]["OMI_physics_shape"]["shapes"][collider["shape"].get<int>()];
  };
  const Json& body = nodes[glb.nodeNamed("Crate")];
  EXPECT_EQ(body["extensions"]["OMI_physics_body"]["motion"]["mass"], 40);
  EXPECT_FALSE(body.contains("scale"));
  EXPECT_EQ(shapeOf(body)["box"]["size"], Json({1, 2, 3}));
  const Json& ground = nodes[glb.nodeNamed("Terrain body")];
  EXPECT_EQ(shapeOf(ground)["type"], "trimesh");
  EXPECT_EQ(ground["extras"]["grouser_material"], "Sand");

  const Json& view = glb.json["bufferViews"][glb.json["images"][0]["bufferView"].get<int>()];
  const Pixels map = decodeImage({"", glb.buffer.substr(view.value("byteOffset", 0), view["byteLength"])}).value();
  ASSERT_EQ(map.width, 65);
  EXPECT_NEAR(map.bytes[4 * 5], 255 * stage.level.settings().groundMaterial(sand).colour.r, 0.5);
  EXPECT_NEAR(map.bytes[4 * 60], 255 * 0.52, 0.5) << "rock shows on a slope of 45 degrees";
}

TEST(Export, PostsAndIslandsHaveColliders) {
  for (const auto& [kind, height] : {std::pair(JunctionKind::Stop, 2.6), {JunctionKind::Roundabout, 0.59}}) {
    const Scratch scratch;
    Stage stage;
    stage.shapeGround(128, 4, [](double, double) { return 0; });
    stage.addRoad({{-60, 0}, {60, 0}});
    stage.addRoad({{0, -60}, {0, 60}});
    stage.addJunction({0, 0}, kind);
    ASSERT_EQ(errorOf(exportLevel(stage.level, stage.models(), {}, scratch / "level.glb")), "");
    const Json json = Glb(scratch.read("level.glb")).json;
    std::vector<double> tops;
    for (const Json& body : json["nodes"]) {
      if (body["name"] != "Road structure body") continue;
      const Json& collider =
          json["nodes"][body["children"][0].get<int>()]["extensions"]["OMI_physics_body"]["collider"];
      const Json& shape = json["extensions"]["OMI_physics_shape"]["shapes"][collider["shape"].get<int>()];
      const Json& triangles = json["meshes"][shape["trimesh"]["mesh"].get<int>()]["primitives"][0];
      tops.push_back(json["accessors"][triangles["attributes"]["POSITION"].get<int>()]["max"][1]);
    }
    EXPECT_THAT(tops, testing::Contains(testing::DoubleNear(height, 0.01)));
  }
}

TEST(Export, AMergedTankComesBackWithTheSameRigFromSeparateNodes) {
  const Scratch scratch;
  for (const auto& [merging, belt] : {std::pair(Merging::IntoHull, Belt::Band), {Merging::BothSides, Belt::None}}) {
    const VehiclePlan plan{.merging = merging,
                           .belt = belt,
                           .turretTurn = 20,
                           .frame = {.forward = Axis::MinusY, .up = Axis::PlusZ},
                           .scale = 100};
    const Project project = projectFromModel(scratch.write("v.obj", objText(buildVehicle(plan).model))).value();
    const Id player = project.level.settings().player;
    ASSERT_EQ(errorOf(exportVehicle(project.level, project.models(), player, {}, scratch / "v.glb")), "");
    const auto before = project.models().appearance(project.level, *project.level.entity(player)).model;
    const LoadedModel again = loadModel(scratch / "v.glb").value();
    const auto after = applyRig(again.model, again.rig);
    EXPECT_EQ(again.rig.forward, Axis::PlusZ);
    EXPECT_EQ(again.rig.scale, 1);
    ASSERT_EQ(after->chassis.wheels.size(), before->chassis.wheels.size());
    for (std::size_t i = 0; i < after->chassis.wheels.size(); ++i) {
      const Wheel& wheel = after->chassis.wheels[i];
      EXPECT_LT(glm::distance(wheel.hub, before->chassis.wheels[i].hub), 1e-3);
      EXPECT_NEAR(wheel.radius, before->chassis.wheels[i].radius, 1e-3);
      ASSERT_EQ(wheel.nodes.size(), 1U);
      EXPECT_THAT(after->model->nodes[wheel.nodes[0]].name, HasSubstr("wheel_" + choiceName(wheel.side)));
      EXPECT_LT(glm::distance(after->model->origin(wheel.nodes[0]), wheel.hub), 1e-3);
      if (wheel.road) {
        const Glb glb(scratch.read("v.glb"));
        EXPECT_THAT(glb.json["skins"][0]["joints"].get<std::vector<int>>(),
                    testing::Contains(glb.nodeNamed("bone" + after->model->nodes[wheel.nodes[0]].name.substr(5))));
      }
    }
    EXPECT_LT(glm::distance(after->chassis.turrets[0].pivot.value(), before->chassis.turrets[0].pivot.value()), 0.01);
  }
}

TEST(Export, AVehiclesSpringsCarryItsWeightAtTheHeightOfTheModel) {
  const Scratch scratch;
  for (const char* model : {"builtin:tank.fbx", "builtin:car.fbx"}) {
    const Project project = projectFromModel(model).value();
    ASSERT_EQ(
        errorOf(exportVehicle(project.level, project.models(), project.level.settings().player, {}, scratch / "v.glb")),
        "");
    const Json physics = Json::parse(scratch.read("v.vehicle.json"));
    const Glb glb(scratch.read("v.glb"));
    double carried = 0;
    for (const Json& wheel : physics["wheels"]) {
      carried += wheel["spring"].get<double>() * wheel["droop"].get<double>();
      const Json& node = glb.json["nodes"][glb.nodeNamed(wheel["node"])];
      for (int axis = 0; axis < 3; ++axis)
        EXPECT_NEAR(node["translation"][axis].get<double>(), wheel["hub"][axis].get<double>(), 1e-3);
    }
    EXPECT_NEAR(carried / 9.81 / physics["mass"].get<double>(), 1, 0.01) << model;
  }
}

TEST(Export, ALargeTerrainIsWholeAndInPiecesWithShortIndices) {
  Stage stage;
  stage.shapeGround(1000, 2, [](double x, double z) { return std::sin(x / 9) + z / 50; });
  double area = 0;
  std::size_t pieces = 0;
  visitTerrainMeshes(*stage.level.terrain(), [&](const Mesh& mesh) {
    EXPECT_LE(mesh.vertices.size(), std::size_t{UINT16_MAX});
    const auto at = [&](std::size_t i) { return Vec3(mesh.vertices[mesh.indices[i]].position); };
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
      area += glm::cross(at(i + 1) - at(i), at(i + 2) - at(i)).y / 2;
    return ++pieces > 0;
  });
  EXPECT_DOUBLE_EQ(area, 1000 * 1000);
  EXPECT_EQ(pieces, 64U);
}

TEST(Export, ARunMovesTheHullAndTurnsWheelsTurretAndLinks) {
  const Project project = projectFromModel("builtin:tank.fbx").value();
  grouser::Run run({project.level}, project.models());
  run.submit(Input{.throttle = 0.5, .aim = Vec3(1e4, 0, 0)});
  const Scratch scratch;
  ASSERT_EQ(errorOf(exportRun(run, 360, {}, scratch / "run.glb")), "");
  const Glb glb(scratch.read("run.glb"));
  const std::string& name = project.level.entity(project.level.settings().player)->name;
  const std::vector<float> places = glb.keys(name, "translation");
  ASSERT_GT(places.size(), 900U);
  const double driven = run.snapshot().actors.back().pose.position.z;
  EXPECT_NEAR(places.back(), driven, 1e-3);

  const std::vector<float> turns = glb.keys("wheel_left_2", "rotation");
  double rolled = 0;
  for (std::size_t i = 4; i < turns.size(); i += 4)
    rolled += std::remainder(2 * (std::atan2(turns[i], turns[i + 3]) - std::atan2(turns[i - 4], turns[i - 1])), 2 * pi);
  const Chassis chassis =
      project.models().appearance(project.level, *project.level.entity(project.level.settings().player)).model->chassis;
  EXPECT_NEAR(rolled * chassis.wheels[1].radius / driven, 1, 0.03);
  const std::vector<float> aims = glb.keys("turret", "rotation");
  ASSERT_FALSE(aims.empty());
  EXPECT_NEAR(2 * std::atan2(aims.rbegin()[2], aims.back()), pi / 2, 0.02);
  EXPECT_GT(glb.keys("piece_1", "translation").size(), 900U);
}

TEST(Export, ALevelCarriesALaneGraphWhoseLanesJoinUp) {
  const Scratch scratch;
  const Project project = openProject("sample:crossing").value();
  for (const char* name : {"l.json", "l.glb", "l.obj"})
    ASSERT_EQ(errorOf(exportLevel(project.level, project.models(), {}, scratch / name)), "");
  const Json graph = Json::parse(scratch.read("l.json"));
  ASSERT_GT(graph["lanes"].size(), 20U);
  for (const Json& lane : graph["lanes"]) {
    for (const int next : lane["next"]) {
      for (int axis = 0; axis < 3; ++axis)
        EXPECT_NEAR(lane["points"].back()[axis].get<double>(), graph["lanes"][next]["points"][0][axis].get<double>(),
                    0.01);
    }
  }
  const Glb glb(scratch.read("l.glb"));
  EXPECT_EQ(glb.json["scenes"][0]["extras"]["grouser"]["lane_graph"]["lanes"].size(), graph["lanes"].size());
  EXPECT_TRUE(glb.json["nodes"][glb.nodeNamed("Terrain")].contains("mesh"));
  const Entity& road = *project.level.entity(project.level.candidates(Target::Road)[0].first);
  EXPECT_TRUE(glb.json["nodes"][glb.nodeNamed(road.name)]["extras"]["grouser"].contains("road"));
  const Box bounds = loadModel(scratch / "l.glb")->model->bounds();
  EXPECT_NEAR(bounds.size().x, project.level.terrain()->bounds().size().x, 0.01);
}

TEST(Export, APackedProjectOpensWithItsTexturesWhenTheOriginalsAreGone) {
  const Scratch scratch;
  const Project project = projectFromModel(scratch.copyTank("source/")).value();
  EXPECT_THAT(packProject(project.level, project.assets, scratch / "packed", "p").value(), testing::IsEmpty());
  EXPECT_THAT(errorOf(packProject(project.level, project.assets, scratch / "packed", "p")), HasSubstr("not empty"));
  ASSERT_TRUE(QDir(toQt(scratch / "source")).removeRecursively());
  ASSERT_TRUE(QDir().rename(toQt(scratch / "packed"), toQt(scratch / "moved")));
  const Project moved = openProject(scratch / "moved/p.grouser").value();
  const auto tank = moved.models().appearance(moved.level, *moved.level.entity(moved.level.settings().player)).model;
  EXPECT_TRUE(tank->chassis.drivable());
  EXPECT_THAT(tank->model->warnings, testing::IsEmpty());
  EXPECT_EQ(
      std::ranges::count_if(tank->materials, [](const Material& material) { return material.texture != nullptr; }), 4);
}

}  // namespace

}  // namespace grouser
