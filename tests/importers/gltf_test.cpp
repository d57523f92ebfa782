// glTF files are read as the specification defines them, and what they say of their look survives an export.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include <meshoptimizer.h>
#include <webp/encode.h>

#include "editor/export/vehicle_export.h"
#include "importers/model/model_file.h"
#include "importers/project/project.h"
#include "tests/support/checks.h"
#include "tests/support/model_makers.h"

namespace grouser {
namespace {

const Json normalized{{"normalized", true}};
const Pixels whitePixel{1, 1, {255, 255, 255, 255}};

MATCHER_P(IsAt, wanted, "") { return glm::distance(std::decay_t<decltype(arg)>(wanted), arg) < 1e-4; }

class Gltf : public testing::Test {
 protected:
  Model read() const { return readFrom(scratch.write("wall.glb", maker.glb())); }
  std::string refusal() const { return errorOf(readModel(scratch.write("wall.glb", maker.glb()))); }

  static Model readFrom(const std::string& path) {
    const auto model = readModel(path);
    EXPECT_EQ(errorOf(model), "");
    return *model.value();
  }

  /// The model as it is read, and as it is read back from its export.
  std::vector<Model> readAndExported() const {
    const Model model = read();
    const Project project = projectFromModel(scratch / "wall.glb").value();
    EXPECT_EQ(errorOf(exportVehicle(project.level, project.models(), project.level.settings().player, {},
                                    scratch / "out.glb")),
              "");
    return {model, readFrom(scratch / "out.glb")};
  }

  static const Material& skinOf(const Model& model) { return model.materials.at(model.meshes.at(0).material); }
  /// The vertex at the wall's lower right corner.
  static const Vertex& cornerOf(const Model& model) {
    return *std::ranges::max_element(model.meshes.at(0).vertices, {},
                                     [](const Vertex& v) { return v.position.x - v.position.y; });
  }
  static Vec2f placeIn(const TextureMapping& mapping, const Vertex& vertex) {
    return mapping.transform.apply(mapping.uvSet == 0 ? vertex.uv : vertex.secondUv);
  }
  static Json transformed(std::size_t texture, const char* transform) {
    return {{"index", texture}, {"extensions", {{"KHR_texture_transform", Json::parse(transform)}}}};
  }

  Scratch scratch;
  GltfMaker maker;
};

TEST_F(Gltf, QuantizedAttributesAreScaledAndMayBeInterleaved) {
  const std::size_t view = maker.addView(
      rawBytes<std::int16_t>({-200, 0, 0, 9, 200, 0, 0, 9, 200, 400, 0, 9, -200, 400, 0, 9}), {{"byteStride", 8}});
  maker.attribute("POSITION") = maker.addAccessor("", GltfMaker::Short, "VEC3", 4, {{"bufferView", view}});
  maker.attribute("NORMAL") = maker.addAccessor(rawBytes<std::int8_t>({0, 0, 127, -128, 0, 127, 0, 0, 127, 0, 0, 127}),
                                                GltfMaker::Byte, "VEC3", 4, normalized);
  maker.attribute("TEXCOORD_0") = maker.addAccessor(rawBytes<std::uint16_t>({0, 0, 65535, 13107, 0, 0, 0, 0}),
                                                    GltfMaker::UnsignedShort, "VEC2", 4, normalized);
  maker.json["nodes"][0]["scale"] = {0.01, 0.01, 0.01};
  maker.json["extensionsRequired"] = {"KHR_mesh_quantization"};
  const Model model = read();
  EXPECT_THAT(cornerOf(model).position, IsAt(Vec3(2, 0, 0)));
  EXPECT_THAT(cornerOf(model).normal, IsAt(glm::normalize(Vec3(-1, 0, 1))));
  EXPECT_THAT(cornerOf(model).uv, IsAt(Vec2(1, 0.2)));
}

TEST_F(Gltf, SparseValuesReplaceThoseOfTheViewOrOfZeros) {
  const Json sparse{{"count", 2},
                    {"indices", {{"bufferView", maker.addView("\1\2")}, {"componentType", GltfMaker::UnsignedByte}}},
                    {"values", {{"bufferView", maker.addView(rawBytes<float>({5, 0, 0, 5, 6, 0}))}}}};
  maker.json["accessors"][0]["sparse"] = sparse;
  EXPECT_THAT(read().bounds().size(), IsAt(Vec3(7, 6, 0)));
  maker.json["accessors"][0].erase("bufferView");
  EXPECT_THAT(read().bounds().size(), IsAt(Vec3(5, 6, 0)));
}

TEST_F(Gltf, ByteWeightsBlendJointsThatHaveNoInverseBindMatrices) {
  maker.attribute("JOINTS_0") = maker.addAccessor(
      rawBytes<std::uint8_t>({0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}), GltfMaker::UnsignedByte, "VEC4", 4);
  maker.attribute("WEIGHTS_0") =
      maker.addAccessor(rawBytes<std::uint8_t>({255, 0, 0, 0, 204, 51, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0}),
                        GltfMaker::UnsignedByte, "VEC4", 4, normalized);
  maker.json["nodes"] = Json::parse(
      R"([{"mesh": 0, "skin": 0}, {"name": "Foot", "children": [2]}, {"name": "Head", "translation": [0, 5, 0]}])");
  maker.json["scenes"][0]["nodes"] = {0, 1};
  maker.json["skins"] = Json::parse(R"([{"joints": [1, 2]}])");
  const Mesh mesh = read().meshes.at(0);
  EXPECT_THAT(mesh.restPosition(mesh.indices[1]), IsAt(Vec3(2, 1, 0)));
  EXPECT_THAT(mesh.restPosition(mesh.indices[2]), IsAt(Vec3(2, 9, 0)));
}

TEST_F(Gltf, MeshoptViewsAreDecodedWithoutTheirFallback) {
  const auto compressed = [&](const std::vector<unsigned char>& bytes, const Json& how) {
    Json extension = maker.json["bufferViews"][maker.addView(rawBytes(bytes))];
    extension.update(how);
    const std::size_t view =
        maker.addView("", {{"buffer", 1}, {"extensions", {{"EXT_meshopt_compression", extension}}}});
    return Json{{"bufferView", view}};
  };
  // The exponential filter's top byte is a power of two, and the rest its multiple.
  const std::vector<std::uint32_t> filtered{0, 0, 0, 0xff000006, 0, 0, 3, 7, 0, 0, 7, 0};
  std::vector<unsigned char> bytes(1000);
  bytes.resize(meshopt_encodeVertexBuffer(bytes.data(), bytes.size(), filtered.data(), 4, 12));
  maker.attribute("POSITION") = maker.addAccessor(
      "", GltfMaker::Float, "VEC3", 4,
      compressed(bytes, {{"mode", "ATTRIBUTES"}, {"filter", "EXPONENTIAL"}, {"byteStride", 12}, {"count", 4}}));
  const std::vector<unsigned> indices{0, 1, 2, 0, 2, 3};
  bytes.resize(1000);
  bytes.resize(meshopt_encodeIndexBuffer(bytes.data(), bytes.size(), indices.data(), indices.size()));
  maker.primitive()["indices"] =
      maker.addAccessor("", GltfMaker::UnsignedShort, "SCALAR", 6,
                        compressed(bytes, {{"mode", "TRIANGLES"}, {"byteStride", 2}, {"count", 6}}));
  maker.json["buffers"].push_back({{"uri", "absent.bin"}, {"byteLength", 60}});
  maker.json["extensionsRequired"] = {"EXT_meshopt_compression"};
  const Model model = read();
  EXPECT_THAT(model.bounds().size(), IsAt(Vec3(3, 7, 0)));
  EXPECT_EQ(model.triangleCount(), 2U);

  maker.json["bufferViews"].back()["extensions"]["EXT_meshopt_compression"]["byteStride"] = 3;
  EXPECT_THAT(refusal(), HasSubstr("does not fit its stride"));
}

TEST_F(Gltf, EachGpuInstanceIsPlacedWithinItsNode) {
  const Json attributes{{"TRANSLATION", maker.addFloats({0, 0, 0, 10, 0, 0}, "VEC3", 2)},
                        {"ROTATION", maker.addAccessor(rawBytes<std::int16_t>({0, 0, 0, 32767, 0, 0, 32767, 0}),
                                                       GltfMaker::Short, "VEC4", 2, normalized)},
                        {"SCALE", maker.addFloats({1, 1, 1, 2, 2, 2}, "VEC3", 2)}};
  maker.json["nodes"][0].update(
      {{"translation", {0, 0, 3}}, {"extensions", {{"EXT_mesh_gpu_instancing", {{"attributes", attributes}}}}}});
  const Model model = read();
  EXPECT_EQ(model.triangleCount(), 4U);
  EXPECT_THAT(model.bounds().low, IsAt(Vec3(-2, -8, 3)));
  EXPECT_THAT(model.bounds().high, IsAt(Vec3(14, 4, 3)));
}

TEST_F(Gltf, MorphTargetsStandAtTheirDefaultWeightsAndFacesWithoutNormalsAreFlat) {
  const std::size_t shifts = maker.addFloats({0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8}, "VEC3", 4);
  maker.primitive()["targets"][0]["POSITION"] = shifts;
  maker.json["meshes"][0]["weights"] = {0.5};
  const Mesh mesh = read().meshes.at(0);
  EXPECT_THAT(mesh.restPosition(mesh.indices[5]), IsAt(Vec3(-2, 4, 4)));
  EXPECT_THAT(mesh.restNormal(mesh.indices[0]), IsAt(Vec3(0, 0, 1)));
  EXPECT_THAT(mesh.restNormal(mesh.indices[3]), IsAt(glm::normalize(Vec3(1, -1, 1))));
}

TEST_F(Gltf, ASteppedAnimationHoldsEachKey) {
  const Json sampler{{"input", maker.addFloats({0, 1}, "SCALAR", 2)},
                     {"output", maker.addFloats({0, 0, 0, 6, 0, 0}, "VEC3", 2)},
                     {"interpolation", "STEP"}};
  maker.json["nodes"].push_back({{"name", "Other"}});
  maker.json["scenes"][0]["nodes"] = {0, 1};
  maker.json["animations"] =
      Json::parse(R"([{"channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}])");
  maker.json["animations"][0]["samplers"].push_back(sampler);
  const std::vector<Key> keys = read().clips.at(0).channels.at(0).keys;
  EXPECT_EQ(keys.at(29).position.x, 0);
  EXPECT_EQ(keys.at(30).position.x, 6);
}

TEST_F(Gltf, AnUnknownExtensionIsRefusedByNameOnlyIfItIsRequired) {
  maker.json["extensionsUsed"] = {"ACME_secret"};
  EXPECT_EQ(refusal(), "");
  maker.json["extensionsRequired"] = {"KHR_texture_transform", "ACME_secret"};
  EXPECT_THAT(refusal(), HasSubstr("requires the glTF extension ACME_secret,"));
}

TEST_F(Gltf, DataPastItsViewIsRefused) {
  maker.json["accessors"][0]["count"] = 5;
  EXPECT_THAT(refusal(), HasSubstr("cut short"));
  maker.json["accessors"][0]["bufferView"] = 99;
  EXPECT_THAT(refusal(), HasSubstr("it is damaged"));
}

TEST_F(Gltf, PercentEncodedFilesAreFoundAndListedAndAWebpIsDecoded) {
  std::uint8_t* webp = nullptr;
  const std::vector<std::uint8_t> texel{10, 20, 200, 255};
  const std::size_t size = WebPEncodeLosslessRGBA(texel.data(), 1, 1, 4, &webp);
  const std::string image = scratch.write("blå 1.webp", {reinterpret_cast<const char*>(webp), size});
  WebPFree(webp);
  const std::string buffer = scratch.write("my data/100%.bin", maker.buffer);
  maker.json["buffers"][0]["uri"] = "my%20data/100%25.bin";
  maker.json["images"][0]["uri"] = "bl%C3%A5%201.webp";
  maker.json["textures"][0]["extensions"]["EXT_texture_webp"]["source"] = 0;
  maker.material()["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
  EXPECT_THAT(readFrom(scratch.write("wall.gltf", maker.json.dump())).files, testing::ElementsAre(buffer, image));
  for (const Model& model : readAndExported()) EXPECT_EQ(decodeMaterial(skinOf(model)).value().bytes, texel);
}

TEST_F(Gltf, VertexColoursAreLinearWithOrWithoutAlpha) {
  // Half the light is 186 of 255 as it is shown.
  maker.attribute("COLOR_0") = maker.addFloats({0, 0, 0, 1, 0.5, 0, 0, 0, 0, 0, 0, 0}, "VEC3", 4);
  for (const Model& model : readAndExported()) EXPECT_EQ(cornerOf(model).colour, VertexColour(255, 186, 0, 255));
  maker.attribute("COLOR_0") =
      maker.addAccessor(rawBytes<std::uint8_t>({0, 0, 0, 0, 0, 128, 255, 51, 0, 0, 0, 0, 0, 0, 0, 0}),
                        GltfMaker::UnsignedByte, "VEC4", 4, normalized);
  for (const Model& model : readAndExported()) EXPECT_EQ(cornerOf(model).colour, VertexColour(0, 186, 255, 51));
}

TEST_F(Gltf, EachMapKeepsItsUvSetItsTransformAndItsWrap) {
  maker.attribute("TEXCOORD_1") = maker.addFloats({0, 0, 0.25, 0.75, 0, 0, 0, 0}, "VEC2", 4);
  const std::size_t clamped = maker.addTexture(whitePixel, {{"wrapS", 33071}, {"wrapT", 33648}});
  const std::size_t plain = maker.addTexture(whitePixel);
  Json& material = maker.material();
  material["pbrMetallicRoughness"]["baseColorTexture"] =
      transformed(clamped, R"({"texCoord": 1, "scale": [2, 4], "offset": [1, 0]})");
  material["pbrMetallicRoughness"]["metallicRoughnessTexture"] = {{"index", plain}, {"texCoord", 1}};
  material["normalTexture"] =
      transformed(clamped, R"({"offset": [0, 1], "rotation": 1.57079633, "scale": [0.5, 0.25]})");
  for (const Model& model : readAndExported()) {
    const Material& skin = skinOf(model);
    ASSERT_TRUE(skin.texture && skin.surfaceMap && skin.normalMap);
    EXPECT_THAT(cornerOf(model).uv, IsAt(Vec2(1.5, 3)));
    EXPECT_THAT(placeIn(skin.surfaceMapping, cornerOf(model)), IsAt(Vec2(0.25, 0.75)));
    EXPECT_THAT(placeIn(skin.normalMapping, cornerOf(model)), IsAt(Vec2(0.25, 0.5)));
    EXPECT_THAT(skin.textureWrap, testing::ElementsAre(Wrap::Clamp, Wrap::Mirror));
    EXPECT_EQ(skin.normalMapping.wrap, skin.textureWrap);
    EXPECT_THAT(skin.surfaceMapping.wrap, testing::Each(Wrap::Repeat));
  }
}

TEST_F(Gltf, AlphaSidednessAndEmissionAreKept) {
  for (const Model& model : readAndExported()) EXPECT_FALSE(skinOf(model).twoSided);
  const std::size_t lamps = maker.addTexture(whitePixel);
  maker.material().update(Json::parse(R"({"doubleSided": true, "alphaMode": "MASK", "alphaCutoff": 0.75,
      "emissiveFactor": [1, 0.5, 0], "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}})"));
  maker.material()["emissiveTexture"]["index"] = lamps;
  for (const Model& model : readAndExported()) {
    const Material& skin = skinOf(model);
    EXPECT_TRUE(skin.twoSided && skin.cutOut.value() && skin.emissionMap && !skin.blends);
    EXPECT_EQ(skin.alphaCutoff, 0.75F);
    EXPECT_THAT(skin.emission, IsAt(Vec3(4, 2, 0)));
  }
  maker.material()["alphaMode"] = "BLEND";
  maker.material()["pbrMetallicRoughness"]["baseColorFactor"] = {1, 1, 1, 0.25};
  for (const Model& model : readAndExported()) {
    EXPECT_TRUE(skinOf(model).blends);
    EXPECT_EQ(skinOf(model).alpha, 0.25F);
  }
}

TEST_F(Gltf, SpecularGlossinessBecomesPaintOrMetal) {
  const auto skinWith = [&](const char* glossy) {
    maker.material()["extensions"]["KHR_materials_pbrSpecularGlossiness"] = Json::parse(glossy);
    return skinOf(readAndExported()[1]);
  };
  const auto linear = [](const Material& material) { return glm::pow(material.colour.vector(), Vec3f(displayGamma)); };
  const Material paint = skinWith(
      R"({"diffuseFactor": [0.1, 0.2, 0.8, 1], "specularFactor": [0.04, 0.04, 0.04], "glossinessFactor": 0.25})");
  EXPECT_THAT(linear(paint), IsAt(Vec3(0.1, 0.2, 0.8)));
  EXPECT_THAT(Vec2(paint.metallic, paint.roughness), IsAt(Vec2(0, 0.75)));
  const Material gold = skinWith(R"({"diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.75, 0.25]})");
  EXPECT_THAT(linear(gold), IsAt(Vec3(1, 0.75, 0.25)));
  EXPECT_THAT(Vec2(gold.metallic, gold.roughness), IsAt(Vec2(1, 0)));

  maker.addTexture({2, 1, {200, 0, 0, 255, 0, 0, 0, 255}});
  maker.addTexture({2, 1, {0, 0, 0, 55, 255, 220, 100, 255}});
  const Material both = skinWith(R"({"diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}})");
  EXPECT_THAT(decodeImage(*both.texture).value().bytes, testing::ElementsAre(200, 0, 0, 255, 255, 220, 100, 255));
  EXPECT_THAT(decodeImage(*both.surfaceMap).value().bytes, testing::ElementsAre(255, 200, 0, 255, 255, 0, 255, 255));
}

TEST_F(Gltf, AChangeToAMaterialLeavesItOneSidedUnlessItSaysOtherwise) {
  Project project = projectFromModel(scratch.write("wall.glb", maker.glb())).value();
  const Id asset = project.level.assetOf(*project.level.entity(project.level.settings().player))->id;
  const auto isTwoSidedWith = [&](const MaterialOverride& change) {
    EditBuilder edit(project.level, "Change");
    edit.editAsset(asset, [&](AssetEntry& entry) { entry.materials = {change}; });
    project.level.apply(edit.finish());
    return project.models().find(project.level, asset)->materials[0].twoSided;
  };
  EXPECT_FALSE(isTwoSidedWith({.tilingU = 2}));
  EXPECT_TRUE(isTwoSidedWith({.twoSided = true}));
}

}  // namespace
}  // namespace grouser
