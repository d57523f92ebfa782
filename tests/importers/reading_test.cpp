#include <QBuffer>
#include <QImage>
#include <array>
#include <chrono>
#include <cstddef>
#include <functional>
#include <future>
#include <string>
#include <thread>
#include <utility>
#include <variant>
#include <vector>

#include "importers/model/image.h"
#include "importers/model/model_file.h"
#include "simcore/core/random.h"
#include "tests/support/checks.h"
#include "tests/support/old_fbx.h"

namespace grouser {
namespace {

std::string imageBytes(const char* format, const std::function<QRgb(int x)>& colourAt) {
  QImage image(8, 2, QImage::Format_ARGB32);
  for (int i = 0; i < 16; ++i) image.setPixel(i % 8, i / 8, colourAt(i % 8));
  QBuffer buffer;
  image.save(&buffer, format);
  return buffer.data().toStdString();
}

const std::string& redPng() {
  static const std::string bytes = imageBytes("PNG", [](int) { return qRgb(255, 0, 0); });
  return bytes;
}

TEST(OldFbx, MeshesMaterialsEmbeddedTexturesSkinsAndTakesAreUpgraded) {
  const Scratch scratch;
  for (const bool binary : {false, true}) {
    SCOPED_TRACE(binary);
    const auto read = readModel(scratch.write("old.fbx", oldFbx(binary)));
    ASSERT_EQ(errorOf(read), "");
    const Model& model = **read;
    EXPECT_THAT(model.warnings, testing::IsEmpty());
    ASSERT_EQ(model.meshes.size(), 2U);
    EXPECT_EQ(model.materials[model.meshes[0].material].colour, (Colour{0, 1, 0}));
    EXPECT_EQ(model.materials[model.meshes[1].material].texture->bytes, encodePng({1, 1, {255, 0, 0, 255}}));
    EXPECT_LT(glm::distance(model.meshes[1].restPosition(2), Vec3(1, 0, 3)), 1e-5)
        << "the bone is 1 m from where it was bound";
    ASSERT_EQ(model.clips.size(), 1U);
    EXPECT_EQ(model.clips[0].name, "lift");
    EXPECT_NEAR(model.clips[0].seconds, 1, 1e-3);
    EXPECT_LT(glm::distance(model.clips[0].channels.at(0).keys.at(15).position, Vec3f(5, 2, 0)), 1e-3);
  }
}

TEST(OldFbx, AnOlderOneIsToldItsVersionAndADamagedOneItsFault) {
  const Scratch scratch;
  for (const bool binary : {false, true}) {
    EXPECT_THAT(errorOf(readModel(scratch.write("5.fbx", oldFbx(binary, 5800)))),
                testing::AllOf(HasSubstr("it is FBX 5.8"), HasSubstr("FBX Converter")));
    EXPECT_THAT(errorOf(readModel(scratch.write("cut.fbx", oldFbx(binary).substr(0, 700)))), HasSubstr("cut short"));
  }
}

TEST(Reading, RandomDamageGivesAModelOrAMessage) {
  const Scratch scratch;
  Random random(3);
  const std::array files{oldFbx(true), oldFbx(false), readFile(SOURCE_FOLDER "/resources/models/car.fbx").value()};
  for (int round = 0; round < 45; ++round) {
    std::string bytes = files[round % 3];
    for (int i = 0; i < 5; ++i) bytes[random.next() % bytes.size()] = static_cast<char>(random.next());
    const auto model = readModel(scratch.write("hurt.fbx", bytes));
    EXPECT_TRUE(model ? (*model)->triangleCount() > 0 : model.error().find("hurt.fbx: it ") != std::string::npos)
        << errorOf(model);
  }
}

TEST(Reading, ItStopsAtItsLimitsAndWhenCancelled) {
  const Scratch scratch;
  std::string text = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
  for (int i = 0; i < 600000; ++i) text += "f 1 2 3\n";
  const std::string path = scratch.write("big.obj", text);
  const auto refusalUnder = [&](const char* limit, const char* value) {
    qputenv(limit, value);
    std::string refusal = errorOf(readModel(path));
    qunsetenv(limit);
    return refusal;
  };
  EXPECT_THAT(refusalUnder("GROUSER_IMPORT_SECONDS", "0.02"), HasSubstr("not read within 0.02 s"));
#ifndef GROUSER_SANITIZED  // A sanitizer reserves terabytes of addresses, so its build sets no limit on them.
  EXPECT_THAT(refusalUnder("GROUSER_IMPORT_MEGABYTES", "60"), HasSubstr("more than 60 MB"));
#endif
  ReadWatch watch;
  auto reading = std::async(std::launch::async, readModel, path, &watch);
  while (watch.progress == 0 && reading.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) continue;
  EXPECT_GT(watch.progress, 0);
  watch.cancelled = true;
  EXPECT_THAT(errorOf(reading.get()), HasSubstr("cancelled"));
}

TEST(Reading, AJointThatIgnoresItsParentsScaleIsMovedByItAndNotGrown) {
  const Scratch scratch;
  const auto sizeWith = [&](int inheritType) {
    return readModel(scratch.write("i.fbx", R"(FBXHeaderExtension: {
FBXVersion: 7400
}
Objects: {
Geometry: 1, "Geometry::", "Mesh" {
Vertices: *9 {
a: 0,0,0,100,0,0,0,100,0
}
PolygonVertexIndex: *3 {
a: 0,1,-3
}
}
Model: 2, "Model::parent", "Null" {
Properties70: {
P: "Lcl Scaling", "Lcl Scaling", "", "A",2,3,1
}
}
Model: 3, "Model::child", "Mesh" {
Properties70: {
P: "InheritType", "enum", "", "",)" + std::to_string(inheritType) +
                                                R"(
P: "Lcl Translation", "Lcl Translation", "", "A",500,0,0
P: "Lcl Rotation", "Lcl Rotation", "", "A",0,0,90
}
}
}
Connections: {
C: "OO",2,0
C: "OO",3,2
C: "OO",1,3
}
)"))
        .value()
        ->bounds();
  };
  for (const auto& [type, size] : {std::pair(0, Vec3(3, 2, 0)), {1, Vec3(2, 3, 0)}, {2, Vec3(1, 1, 0)}}) {
    EXPECT_LT(glm::distance(sizeWith(type).size(), size), 1e-5) << type;
    EXPECT_NEAR(sizeWith(type).high.x, 10, 1e-5);
  }
}

TEST(Reading, ColladaAndGltfComeOutInMetresWithYUp) {
  const Scratch scratch;
  const std::string dae =
      R"(<?xml version="1.0"?><COLLADA version="1.4.1"><asset><unit meter="0.1"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh><source id="p"><float_array id="a" count="9">1 0 0 0 2 0 0 0 3</float_array>
<technique_common><accessor source="#a" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices><triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node id="n"><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)";
  const std::u16string wide = u"\ufeff" + toQt(dae).toStdU16String();
  for (const std::string& bytes : {dae, std::string(reinterpret_cast<const char*>(wide.data()), 2 * wide.size())})
    EXPECT_LT(glm::distance(readModel(scratch.write("t.dae", bytes)).value()->bounds().size(), Vec3(0.1, 0.3, 0.2)),
              1e-6);

  const std::string gltf =
      scratch.write("t.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 1]}],
"nodes": [{"mesh": 0}, {"mesh": 0, "scale": [-1, 1, 1]}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "t.bin", "byteLength": 36}]})");
  EXPECT_THAT(errorOf(readModel(gltf)), HasSubstr("it needs the file \"t.bin\""));
  const std::array<float, 9> triangle{0, 0, 0, 1, 0, 0, 0, 1, 0};
  scratch.write("t.bin", std::string(reinterpret_cast<const char*>(triangle.data()), sizeof triangle));
  const auto model = readModel(gltf).value();
  EXPECT_EQ(model->bounds().size(), Vec3(2, 1, 0));
  for (const Mesh& mesh : model->meshes) {
    const auto at = [&](int k) { return mesh.restPosition(mesh.indices[k]); };
    EXPECT_GT(glm::cross(at(1) - at(0), at(2) - at(0)).z, 0) << "a mirrored instance still faces out";
  }
}

TEST(Reading, TexturesAreFoundWhereverTheyUsuallyEndUp) {
  const std::string tga = std::string("\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0\0\0\xff", 21);
  const std::string psd = std::string("8BPS\0\1\0\0\0\0\0\0\0\3\0\0\0\1\0\0\0\1\0\x08\0\3", 26) +
                          std::string(14, '\0') + std::string("\xff\0\0", 3);
  const auto red = [](int) { return qRgb(255, 0, 0); };
  const std::vector<std::array<std::string, 3>> cases{
      {"D:\\old\\Skin.PNG", "a/source/skin.png", redPng()},
      {"skin.dds", "a/textures/4k/skin.tga", tga},
      {"my%20skin.png", "a/my skin.psd", psd},
      {"броня.bmp", "a/source/maps/БРОНЯ.bmp", imageBytes("BMP", red)},
      {"\xe1\xf0\xee\xed\xff_1.jpg", "a/source/броня_1.jpg", imageBytes("JPEG", red)}};
  for (const auto& [reference, place, bytes] : cases) {
    const Scratch scratch;
    scratch.write(place, bytes);
    scratch.write("a/source/m.mtl", "newmtl a\nmap_Kd " + reference + '\n');
    const auto model =
        readModel(scratch.write("a/source/m.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n"))
            .value();
    const Material& material = model->materials[model->meshes[0].material];
    ASSERT_TRUE(material.texture) << place;
    const Pixels pixels = decodeMaterial(material).value();
    EXPECT_GT(pixels.bytes[0] - pixels.bytes[1], 240) << place;
  }
}

TEST(Reading, AModelThatNamesNoImageTakesTheLoneTextureBesideItButNoPreview) {
  for (const int width : {64, 96}) {
    const Scratch scratch;
    QImage image(width, 64, QImage::Format_RGB32);
    image.fill(Qt::red);
    image.save(toQt(scratch / "skin.png"));
    const auto model =
        readModel(scratch.write("m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 1\nf 1/1 2/2 3/1\n")).value();
    EXPECT_EQ(model->materials[model->meshes[0].material].texture != nullptr, width == 64);
  }
}

TEST(Reading, AnOpacityMapOrAClearAlphaCutsHolesAndSmoothnessInAlphaDoesNot) {
  const Scratch scratch;
  scratch.write("red.png", redPng());
  scratch.write("mask.png", imageBytes("PNG", [](int x) { return x < 4 ? qRgb(0, 0, 0) : qRgb(255, 255, 255); }));
  scratch.write("m.mtl", "newmtl a\nmap_Kd red.png\nmap_d mask.png\n");
  const auto model =
      readModel(scratch.write("m.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n")).value();
  const Material& material = model->materials[model->meshes[0].material];
  EXPECT_EQ(material.cutOut, true);
  const Pixels pixels = decodeMaterial(material).value();
  EXPECT_THAT(std::vector(pixels.bytes.begin() + 12, pixels.bytes.begin() + 20),
              testing::ElementsAre(255, 0, 0, 0, 255, 0, 0, 255));
  EXPECT_TRUE(hasHoles(pixels));
  EXPECT_FALSE(hasHoles(decodeImage({"", imageBytes("PNG", [](int x) { return qRgba(9, 9, 9, 36 * x); })}).value()));
}

}  // namespace
}  // namespace grouser
