#include "importers/model/image.h"
#include "importers/model/model_file.h"
#include "importers/rigging/guess_rig.h"
#include "simcore/core/random.h"
#include "simcore/level/asset_entry.h"
#include "simcore/level/geometry/chassis.h"
#include "tests/support/checks.h"
#include "tests/support/stand_ins.h"

namespace grouser {
namespace {

/// One triangle, with a corner on each axis, in a text FBX file.
std::string triangleFbx(const std::string& settings, const std::string& properties) {
  return "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\nProperties70: {\n" +
         settings +
         "}\n}\nObjects: {\nGeometry: 1, \"Geometry::\", \"Mesh\" {\nVertices: *9 {\na: 1,0,0,0,2,0,0,0,3\n}\n"
         "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\nModel: 2, \"Model::part\", \"Mesh\" {\nProperties70: {\n" +
         properties + "}\n}\n}\nConnections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}\n";
}

TEST(ModelFile, TheSampleTankReadsWithItsSkinAndTextures) {
  const auto model = readModel(sampleTankPath).value();
  EXPECT_THAT(model->warnings, testing::IsEmpty());
  EXPECT_NEAR(model->bounds().size().x, 3.45, 0.01);
  EXPECT_NEAR(model->bounds().low.y, 0, 0.001);
  EXPECT_EQ(std::ranges::count(model->nodes, true, &Node::isBone), 16);
  for (const Material& material : model->materials) EXPECT_GE(decodeImage(*material.texture).value().width, 128);
}

TEST(ModelFile, DeclaredAxesAndUnitBecomeYUpAndMetres) {
  const Scratch scratch;
  const auto setting = [](const std::string& key, int value) {
    return "P: \"" + key + R"(", "int", "Integer", "",)" + std::to_string(value) + '\n';
  };
  const std::string zUpInches = setting("UpAxis", 2) + setting("FrontAxis", 1) + setting("FrontAxisSign", -1) +
                                "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",2.54\n";
  const Box box = readModel(scratch.write("z.fbx", triangleFbx(zUpInches, ""))).value()->bounds();
  EXPECT_LT(glm::distance(box.high, Vec3(1, 3, 0) * 0.0254), 1e-6);
  EXPECT_LT(glm::distance(box.low, Vec3(0, 0, -2) * 0.0254), 1e-6);
}

TEST(ModelFile, AGeometricTransformMovesTheMeshAndNotTheNode) {
  const Scratch scratch;
  const auto model =
      readModel(
          scratch.write("g.fbx", triangleFbx("",
                                             "P: \"GeometricTranslation\", \"Vector3D\", \"Vector\", \"\",100,0,0\n"
                                             "P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",0,200,0\n")))
          .value();
  ASSERT_EQ(model->nodes.size(), 1U);
  EXPECT_LT(glm::distance(model->origin(0), Vec3(0, 2, 0)), 1e-6);
  EXPECT_LT(glm::distance(model->bounds().low, Vec3(1, 2, 0)), 1e-6);
}

TEST(ModelFile, TexturesAreFoundNearbyAndMissingOnesAreListed) {
  const Scratch scratch;
  const std::string png = readFile(SOURCE_FOLDER "/resources/models/tank_track.png").value();
  scratch.write("модель/Textures/PAINT.png", png);
  scratch.write("модель/Old_track_Albedo.png", png);
  scratch.write("модель/m.mtl", "newmtl a\nmap_Kd C:\\art\\paint.tga\nnewmtl b\nmap_Kd lost.png\nnewmtl c\nKd 1 1 1\n");
  const auto model =
      readModel(
          scratch.write("модель/m.obj",
                        "mtllib m.mtl\nvt 0 0\nvt 1 0\nvt 0 1\nv 0 0 0\nv 1 0 0\nv 0 1 0\no one\nusemtl a\nf 1 2 3\n"
                        "o two\nusemtl b\nf 1 2 3\no track_L\nusemtl c\nf 1/1 2/2 3/3\n"))
          .value();
  const auto textureOf = [&](int mesh) { return model->materials[model->meshes[mesh].material].texture; };
  EXPECT_EQ(textureOf(0)->name, "PAINT.png");
  EXPECT_FALSE(textureOf(1));
  EXPECT_EQ(textureOf(2)->name, "Old_track_Albedo.png");
  EXPECT_THAT(model->warnings, testing::ElementsAre(HasSubstr("lost.png")));
}

TEST(ModelFile, AModelThatNamesNoImageTakesTheColourMapThatIsNamedAfterIt) {
  const Scratch scratch;
  const std::string png = readFile(SOURCE_FOLDER "/resources/models/tank_track.png").value();
  for (const char* name : {"jeep_normal.png", "jeep.png", "boat.png"})
    scratch.write(std::string("textures/") + name, png);
  const auto imageOf = [&](const std::string& file) {
    const auto model =
        readModel(scratch.write(file, "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 1\nf 1/1 2/2 3/1\n")).value();
    const auto& texture = model->materials[model->meshes[0].material].texture;
    return texture ? texture->name : "";
  };
  EXPECT_EQ(imageOf("Jeep.obj"), "jeep.png");
  EXPECT_EQ(imageOf("van.obj"), "");
  for (const char* stray : {"d1.png", "map.png", "plane/albedo.png"}) scratch.write(stray, png);
  EXPECT_EQ(imageOf("van.obj"), "");
  scratch.write("textures/palette.png", png);
  EXPECT_EQ(imageOf("van.obj"), "palette.png");
}

TEST(ModelFile, WhatCannotBeReadGetsAMessageWithTheFileAndTheCause) {
  const Scratch scratch;
  const std::string tank = readFile(scratch.copyTank()).value();
  EXPECT_THAT(errorOf(readModel(scratch / "gone.fbx")), HasSubstr("gone.fbx: there is no such file"));
  EXPECT_THAT(errorOf(readModel(scratch.write("empty.fbx", ""))), HasSubstr("it is empty"));
  EXPECT_THAT(errorOf(readModel(scratch.write("half.fbx", tank.substr(0, tank.size() / 2)))), HasSubstr("damaged"));
  EXPECT_THAT(errorOf(readModel(scratch.write("notes.txt", "hello"))), HasSubstr(".fbx"));
}

TEST(GuessRig, TheUsualNamesFillInTheSampleTank) {
  const auto model = readModel(sampleTankPath).value();
  const Rig rig = guessRig(*model);
  EXPECT_EQ(rig.kind, RigKind::Tracked);
  EXPECT_EQ(rig.hull, Parts{"hull"});
  EXPECT_EQ(rig.gun, Parts{"hull/turret/gun"});
  for (const Side side : bothSides) {
    const RigSide& gear = rig.side(side);
    EXPECT_EQ(gear.track, Parts{"Track_line_" + choiceName(side)});
    EXPECT_EQ(gear.upperWheels.size(), 5U);
    ASSERT_EQ(gear.roadWheels.size(), 7U);
    for (int i = 0; i < 7; ++i) {
      const std::string ending = std::to_string(i + 1) + '_' + choiceName(side);
      EXPECT_EQ(gear.roadWheels[i].parts, Parts{"rowheel_0" + ending});
      EXPECT_EQ(gear.roadWheels[i].bone, "Armature/Suspension_bone0" + ending);
    }
  }
  // The generator lays one repeat of the texture on 0.759 m of belt.
  EXPECT_NEAR(glm::length(measureChassis(*model, rig).tracks[0].uvPerMetre), 1 / 0.759, 0.01);
  EXPECT_EQ(guessRig(*readModel(sampleCarPath).value()).kind, RigKind::Wheeled);
  EXPECT_EQ(guessRig(*readModel("builtin:house.fbx").value()).kind, RigKind::None);
}

TEST(GuessRig, PairsGoByPositionWhateverTheNumbersAndTheHeading) {
  for (const Axis axis : {Axis::PlusZ, Axis::MinusZ, Axis::PlusX, Axis::MinusX}) {
    Model model = *standInTank().model;
    Random random(5);
    const Mat4 turn = glm::mat4_cast(glm::conjugate(Rig{.forward = axis}.turn()));
    for (Node& node : model.nodes) {
      if (node.isBone) node.name = "Bone" + std::to_string(random.next() % 3);
      node.rest = turn * node.rest;
    }
    for (Mesh& mesh : model.meshes) {
      for (Vertex& vertex : mesh.vertices) vertex.position = transformPoint(turn, vertex.position);
    }
    model.assignPaths();
    const Rig rig = guessRig(model);
    EXPECT_EQ(rig.forward, axis);
    const Chassis chassis = measureChassis(model, rig);
    EXPECT_EQ(std::ranges::count(chassis.wheels, true, &Wheel::road), 14);
    for (const Wheel& wheel : chassis.wheels) {
      if (!wheel.road) continue;
      ASSERT_GE(wheel.bone, 0);
      EXPECT_LT(glm::distance(transformPoint(chassis.fromModel, model.origin(wheel.bone)), wheel.hub), 1e-4);
    }
  }
}

}  // namespace
}  // namespace grouser
