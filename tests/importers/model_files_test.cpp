// OBJ and MTL as people write them, models in ZIP archives, and packs of models whose files lie anywhere.
#include <QDir>
#include <QFileInfo>
#include <string>
#include <vector>

#include "editor/export/obj_text.h"
#include "importers/files/archive.h"
#include "importers/model/model_file.h"
#include "importers/project/pack.h"
#include "importers/project/project_file.h"
#include "tests/support/checks.h"
#include "tests/support/model_makers.h"

namespace grouser {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::IsEmpty;

const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
const std::string bareTriangle = corners + "f 1 2 3\n";

const Material& materialOf(const Model& model, int mesh = 0) {
  return model.materials.at(model.meshes.at(mesh).material);
}
std::string textureOf(const Model& model, int mesh = 0) {
  return materialOf(model, mesh).texture ? materialOf(model, mesh).texture->bytes : "none";
}

/// Packs a model from the folder "source", then deletes that, moves the pack, and opens it.
Model packedAndMoved(const Scratch& scratch, const std::string& path) {
  const Project project = projectFromModel(path).value();
  EXPECT_THAT(packProject(project.level, project.assets, scratch / "packed", "p").value(), IsEmpty());
  EXPECT_TRUE(QDir(toQt(scratch / "source")).removeRecursively());
  EXPECT_TRUE(QDir().rename(toQt(scratch / "packed"), toQt(scratch / "source")));
  const Project moved = openProject(scratch / "source/p.grouser").value();
  const auto model =
      moved.assets.models.at(moved.level.assetOf(*moved.level.entity(moved.level.settings().player))->path);
  EXPECT_EQ(errorOf(model), "");
  EXPECT_THAT(model.value()->warnings, IsEmpty());
  return **model;
}

TEST(Obj, EverySpellingOfATriangleGivesTheSameOne) {
  const Scratch scratch;
  const auto rewritten = [&](const std::string& text) {
    const auto model = readModel(scratch.write("t.obj", text));
    return model ? objText(**model) : model.error();
  };
  const std::string plain = rewritten("o A\nv 0.5 0 0\nv 1 -0.25 0\nv 0 1 0.75\nvt 0.5 0\nf 1/1 2/1 3/1\n");
  EXPECT_THAT(plain, AllOf(HasSubstr("v 0.5 0 0\nvt 0.5 0\n"), HasSubstr("v 1 -0.25 0\n"), HasSubstr("v 0 1 0.75\n")));
  for (const char* text :
       {"o A\nv .5 0 0\nv 1. -.25 0\nv 0 +1 .75e0\nvt .5\nf 1/1 2/1 3/1",
        "  o A\n\tv 0.5 0 0\n  v\t1  -0.25 0 \n v 0 1 0.75\n vt 0.5 0\n\t f 1/1 2/1 3/1\n",
        "# C:\\art\\\no A # it\nv 0.5 0 0 # 1 2 3\nv 1 -0.25 0#4\nv 0 1 0.75\nvt 0.5 0 # uv\nf 1/1 2/1 3/1 # 1 more\n",
        "o A\r\nv 0.5 0 \\\r\n 0\r\nv 1 -0.25 0 0.5\rv 0 1 0.75\rvt 0.5 0 0\rf -3/1 -2/1 \\\n-1/1\r"})
    EXPECT_EQ(rewritten(text), plain) << text;
}

TEST(Obj, VertexColoursTakeThePlaceOfTheMaterialsAndAreExported) {
  const Scratch scratch;
  for (const std::string colour : {"1 .2 0", "1 0.2 0 1", "255 51 0"}) {
    const auto model =
        readModel(scratch.write("c.obj", "v 0 0 0 " + colour + "\nv 1 0 0\nv 0 1 0 0 0 0\nf 1 2 3\n")).value();
    EXPECT_EQ(model->bounds().size(), Vec3(1, 1, 0));
    EXPECT_EQ(model->meshes[0].vertices[0].colour, VertexColour(255, 51, 0, 255)) << colour;
    EXPECT_EQ(materialOf(*model).colour, Colour());
    EXPECT_THAT(objText(*model), HasSubstr("v 0 0 0 1 0.2 0\n"));
  }
}

TEST(Obj, ATextureThatIsFoundBesideItTakesThePlaceOfVertexColours) {
  const Scratch scratch;
  scratch.write("skin.png", pngOf(1, 2, 3));
  const auto model =
      readModel(scratch.write("c.obj", "v 0 0 0 1 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 1\nf 1/1 2/2 3/1\n")).value();
  EXPECT_EQ(textureOf(*model), pngOf(1, 2, 3));
  EXPECT_FALSE(model->meshes[0].hasVertexColours());
}

TEST(Mtl, CommentsIndentsNumbersInNamesAndOptionsAreRead) {
  const Scratch scratch;
  scratch.write("skins/my paint.png", pngOf(0, 0, 255));
  scratch.write("my paint.png", pngOf(255, 0, 0));
  scratch.write("a.mtl", " newmtl Material #25 # glass\n\tKd .5 # grey\n  d .25\n Ke 1 0 0\n");
  scratch.write("skins/b.mtl", "newmtl Material #26\n  map_Kd -clamp on -s 2 4 -o .5 .25 0 my paint.png # skin\n");
  const auto model =
      readModel(
          scratch.write("m.obj", corners +
                                     "vt 1 1\nusemtl Material #25\nf 1 2 3\n"
                                     "usemtl Material #26 #painted\nf 1/1 2/1 3/1\nmtllib a.mtl skins\\b.mtl # two\n"))
          .value();
  EXPECT_THAT(model->warnings, IsEmpty());
  EXPECT_THAT(model->files, ElementsAre(scratch / "a.mtl", scratch / "skins/b.mtl", scratch / "skins/my paint.png"));
  const Material& glass = materialOf(*model);
  EXPECT_EQ(glass.name, "Material #25");
  EXPECT_EQ(glass.colour, (Colour{0.5, 0.5, 0.5}));
  EXPECT_TRUE(glass.blends);
  EXPECT_EQ(glass.alpha, 0.25F);
  EXPECT_EQ(glass.emission, Vec3f(1, 0, 0));
  EXPECT_EQ(textureOf(*model, 1), pngOf(0, 0, 255));
  EXPECT_THAT(materialOf(*model, 1).textureWrap, testing::Each(Wrap::Clamp));
  EXPECT_EQ(model->meshes[1].vertices[0].uv, Vec2f(2.5, 1 - 4.25));
}

TEST(Mtl, AMissingOneIsNamed) {
  const Scratch scratch;
  const auto model = readModel(scratch.write("m.obj", "mtllib old finishes.mtl\nusemtl a\n" + bareTriangle)).value();
  EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("library old finishes.mtl was not found")));
  EXPECT_EQ(model->triangleCount(), 1U);
}

TEST(ModelArchive, IsImportedSavedReopenedAndPacked) {
  const Scratch scratch;
  const std::string zip =
      scratch.write("source/download.zip", zipOf({{"танк/m.obj", "mtllib m.mtl\nusemtl a\n" + bareTriangle},
                                                  {"танк/m.mtl", "newmtl a\nmap_Kd C:\\art\\skin.png\n"},
                                                  {"textures/skin.png", pngOf(1, 2, 3)},
                                                  {"__MACOSX/танк/._m.obj", "attributes"},
                                                  {"licence.txt", "Free."}}));
  const Project project = projectFromModel(zip).value();
  ASSERT_EQ(errorOf(saveProject(project.level, scratch / "source/p.grouser")), "");
  const auto reopened = openProject(scratch / "source/p.grouser").value().assets.model(zip);
  ASSERT_TRUE(reopened);
  EXPECT_EQ(textureOf(*reopened), pngOf(1, 2, 3));
  EXPECT_THAT(reopened->files, IsEmpty());
  EXPECT_EQ(textureOf(packedAndMoved(scratch, zip)), pngOf(1, 2, 3));
}

TEST(ModelArchive, OfSeveralModelsOneIsChosenOrTheyAreListed) {
  const Scratch scratch;
  const std::string wall = GltfMaker().glb();
  const auto read = [&](const std::vector<std::pair<std::string, std::string>>& entries) {
    return readModel(scratch.write("Hut.zip", zipOf(entries)));
  };
  const auto formats =
      read({{"obj/a.obj", bareTriangle}, {"glb/a.glb", wall}, {"a_LOD1.glb", "x"}, {"a_collider.glb", "x"}}).value();
  EXPECT_EQ(formats->triangleCount(), 2U);
  EXPECT_THAT(formats->warnings, IsEmpty());
  const auto namesake = read({{"tree.glb", wall}, {"hut.obj", bareTriangle}}).value();
  EXPECT_EQ(namesake->triangleCount(), 1U);
  EXPECT_THAT(namesake->warnings, ElementsAre(HasSubstr("to use tree.glb")));
  EXPECT_EQ(read({{"source/inner.zip", zipOf({{"a.glb", wall}})}}).value()->triangleCount(), 2U);
  EXPECT_THAT(errorOf(read({{"a.glb", wall}, {"b.glb", wall}})), HasSubstr("several models (a.glb, b.glb)"));
  EXPECT_THAT(errorOf(read({{"a.blend", "x"}})), HasSubstr("holds no FBX"));
  EXPECT_THAT(errorOf(readModel(scratch.write("cut.zip", zipOf({{"a.glb", wall}}).substr(0, 99)))),
              HasSubstr("damaged"));
}

TEST(ModelArchive, NothingOutsideItIsReadOrWritten) {
  const Scratch scratch;
  const std::string outside = scratch.write("outside.png", pngOf(1, 2, 3));
  const std::string zip = scratch.write("m.zip", zipOf({{"../../m.obj", "mtllib m.mtl\nusemtl a\n" + bareTriangle},
                                                        {"/m.mtl", "newmtl a\nmap_Kd " + outside}}));
  EXPECT_THAT(readModel(zip).value()->warnings,
              ElementsAre(HasSubstr("outside.png was not found. Put it in the archive.")));
  EXPECT_THAT(ZipUnpacker([](const std::string&) { return true; }, {}).unpack(zip, scratch / "a/b").value(),
              ElementsAre("m.obj", "m.mtl"));
  EXPECT_TRUE(QFileInfo::exists(toQt(scratch / "a/b/m.obj")));
  EXPECT_FALSE(QFileInfo::exists(toQt(scratch / "m.obj")));
}

TEST(ModelArchive, UnpackingStopsAtItsLimits) {
  const Scratch scratch;
  const std::string megabyte(1 << 20, '0');
  const std::string zip = scratch.write("big.zip", zipOf({{"a", megabyte}, {"b", megabyte}, {"c", megabyte}}));
  const auto refusalUnder = [&](ZipUnpacker::Limits limits) {
    return errorOf(ZipUnpacker([](const std::string&) { return true; }, limits).unpack(zip, scratch / "out"));
  };
  EXPECT_EQ(refusalUnder({3, 3}), "");
  EXPECT_THAT(refusalUnder({2, 3}), HasSubstr("more than 2 files"));
  EXPECT_THAT(refusalUnder({3, 2}), HasSubstr("more than 2 MB once unpacked"));
  EXPECT_EQ(scratch.read("out/c"), "");
}

TEST(Pack, FindsFilesThatAnObjNamesByAbsoluteOrFarPathsEvenWhenPackedAgain) {
  const Scratch scratch;
  const std::string near = scratch.write("source/a/b/c/art/x/y/skin.png", pngOf(1, 0, 0));
  const std::string far = scratch.write("source/far/skin.png", pngOf(2, 0, 0));
  scratch.write("source/lib/skin.png", pngOf(3, 0, 0));
  scratch.write("source/up/skin.png", pngOf(4, 0, 0));
  const std::string library =
      scratch.write("source/lib/all.mtl", "newmtl 1\nmap_Kd " + near + "\nnewmtl 2\nmap_Kd " + far +
                                              "\nnewmtl 3\nmap_Kd skin.png\nnewmtl 4\nmap_Kd ../up/skin.png\n");
  std::string text = "mtllib " + library + '\n' + corners;
  for (const char* name : {"1", "2", "3", "4"}) text += std::string("usemtl ") + name + "\nf 1 2 3\n";
  const Model once = packedAndMoved(scratch, scratch.write("source/a/b/c/d/m.obj", text));
  const Model twice = packedAndMoved(scratch, scratch / "source/models/m/d/m.obj");
  for (int i = 0; i < 4; ++i) {
    EXPECT_EQ(textureOf(once, i), pngOf(i + 1, 0, 0)) << i;
    EXPECT_EQ(textureOf(twice, i), pngOf(i + 1, 0, 0)) << i;
  }
}

TEST(Pack, FindsTheBufferAndTheImageOfAGltf) {
  const Scratch scratch;
  GltfMaker maker;
  maker.json["buffers"][0]["uri"] = scratch.write("source/a/b/c/data/wall.bin", maker.buffer);
  scratch.write("source/my skin.png", pngOf(9, 8, 7));
  maker.json["images"][0]["uri"] = "../../../../my%20skin.png";
  maker.json["textures"][0]["source"] = 0;
  maker.material()["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
  EXPECT_EQ(textureOf(packedAndMoved(scratch, scratch.write("source/a/b/c/d/wall.gltf", maker.json.dump()))),
            pngOf(9, 8, 7));
}

}  // namespace
}  // namespace grouser
