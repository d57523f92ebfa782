// What a glTF says of its look shows in the window.
#include <QImage>
#include <cstddef>
#include <string>

#include "tests/gui/user.h"
#include "tests/support/checks.h"
#include "tests/support/model_makers.h"

namespace grouser {
namespace {

const Pixels redThenBlue{4, 1, {255, 0, 0, 255, 255, 0, 0, 255, 0, 0, 255, 180, 0, 0, 255, 180}};

class GuiModelLooks : public testing::Test {
 protected:
  /// Drops the file, and gives four places across the wall as red, blue, the sky (.), or red over the sky (r).
  std::string seen(const std::string& name, const std::string& bytes, double from = 9) {
    user.viewport().setCamera({{0, 9, 9}, Vec3(0)});
    user.dropFile(scratch.write(std::to_string(++walls_) + name, bytes), Vec3(0));
    EXPECT_TRUE(User::waitFor([&] { return !user.workspace().document().selection().empty(); }));
    const Vec3 place = user.level().world(user.workspace().document().selection().at(0)).position;
    user.viewport().setCamera({place + Vec3(0, 1, from), place + Vec3(0, 2, 0)});
    const QImage picture = user.viewport().capture();
    std::string letters;
    for (const double x : {-1.5, -0.5, 0.5, 1.5}) {
      const QColor colour = picture.pixelColor(user.pixelOf(place + Vec3(x, 3, 0)));
      const bool red = colour.red() > colour.blue();
      letters += colour.green() > 70 ? (red ? 'r' : '.') : red ? 'R' : 'B';
    }
    user.workspace().document().undo();
    return letters;
  }
  std::string seen(const GltfMaker& maker, double from = 9) { return seen("wall.glb", maker.glb(), from); }

  Scratch scratch;
  User user;

 private:
  int walls_ = 0;
};

TEST_F(GuiModelLooks, VertexColoursSidednessGlassAndADroppedArchive) {
  GltfMaker maker;
  maker.attribute("COLOR_0") = maker.addFloats({1, 0, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0}, "VEC3", 4);
  EXPECT_EQ(seen("wall.zip", zipOf({{"wall.glb", maker.glb()}})), "RRBB");
  EXPECT_EQ(seen(maker, -9), "....");
  GltfMaker glass;
  glass.material().update(Json::parse(R"({"alphaMode": "BLEND", "emissiveFactor": [1, 0, 0],
      "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 0.5]}})"));
  EXPECT_EQ(seen(glass), "rrrr");
}

TEST_F(GuiModelLooks, WrapCutoffAndAnEmissionMapOnTheSecondUvSet) {
  GltfMaker maker;
  maker.attribute("TEXCOORD_1") = maker.addFloats({0, 0, 2, 0, 2, 0, 0, 0}, "VEC2", 4);
  const std::size_t mirrored = maker.addTexture(redThenBlue, {{"wrapS", 33648}});
  const std::size_t clamped = maker.addTexture(redThenBlue, {{"wrapS", 33071}});
  GltfMaker lamp = maker;
  maker.material()["pbrMetallicRoughness"]["baseColorTexture"] = {{"index", mirrored}, {"texCoord", 1}};
  maker.material()["alphaMode"] = "MASK";
  EXPECT_EQ(seen(maker), "RBBR");
  maker.material()["alphaCutoff"] = 0.9;
  EXPECT_EQ(seen(maker), "R..R");
  lamp.material()["pbrMetallicRoughness"]["baseColorFactor"] = {0, 0, 0, 1};
  lamp.material().update({{"emissiveFactor", {1, 1, 1}}, {"emissiveTexture", {{"index", clamped}, {"texCoord", 1}}}});
  EXPECT_EQ(seen(lamp), "RBBB");
}

}  // namespace
}  // namespace grouser
