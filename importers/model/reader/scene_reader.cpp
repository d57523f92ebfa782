#include "importers/model/reader/scene_reader.h"

#include <exception>
#include <future>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include "importers/files/files.h"
#include "importers/model/reader/assimp_math.h"
#include "importers/model/reader/clip_reader.h"
#include "importers/model/reader/fbx_upgrade.h"
#include "importers/model/reader/file_system.h"
#include "importers/model/reader/gltf_normaliser.h"
#include "importers/model/reader/limits.h"
#include "importers/model/reader/material_reader.h"
#include "importers/model/reader/mesh_reader.h"
#include "importers/model/reader/obj_normaliser.h"
#include "importers/model/reader/scale_inheritance.h"

namespace grouser {
namespace {

/// From the axes and the unit that an FBX file declares to +Y up and metres.
Mat4 declaredFrame(const aiScene& scene) {
  if (!scene.mMetaData) return Mat4(1);
  float single = 1;
  double centimetres = 1;
  if (!scene.mMetaData->Get("UnitScaleFactor", centimetres) && scene.mMetaData->Get("UnitScaleFactor", single)) {
    centimetres = single;
  }
  const std::array<std::string, 3> keys{"CoordAxis", "UpAxis", "FrontAxis"};
  Mat3 axes(0);
  for (int row = 0; row < 3; ++row) {
    int axis = row;
    int sign = 1;
    scene.mMetaData->Get(keys[row], axis);
    scene.mMetaData->Get(keys[row] + "Sign", sign);
    axes[std::clamp(axis, 0, 2)][row] = sign < 0 ? -1 : 1;
  }
  return {(glm::determinant(axes) == 0 ? Mat3(1) : axes) * (centimetres > 0 ? centimetres / 100 : 0.01)};
}

class NodeWalker {
 public:
  NodeWalker(Model& model, bool isFbx) : model_(model), isFbx_(isFbx) {}

  /// Adds a node and its descendants to the model. Assimp expands an FBX node's pivots into a chain of helper nodes,
  /// which are merged back into that node here.
  void walk(const aiNode& node, Mat4 world, int parent, Mat4 geometric) {
    const std::string name = node.mName.C_Str();
    const bool isHelper = name.find("_$AssimpFbx$_") != std::string::npos || !node.mParent;
    if (name.find("$_Geometric") != std::string::npos && !name.ends_with("Inverse")) {
      geometric *= fromAssimp(node.mTransformation);
    }
    if (!isHelper || node.mNumMeshes > 0) {
      Mat4 rest = world * glm::inverse(geometric);
      const Vec3 rescale =
          isFbx_ ? inheritance_.add(node, parent < 0 ? nullptr : &model_.nodes[parent].rest, parent, rest) : Vec3(1);
      if (rest != world * glm::inverse(geometric)) world = rest * geometric;
      model_.nodes.push_back({name, {}, parent, rest});
      parent = static_cast<int>(model_.nodes.size()) - 1;
      placed[&node] = {parent, world, geometric, rescale};
      order.push_back(&node);
      geometric = Mat4(1);
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
      walk(*child, world * fromAssimp(child->mTransformation), parent, geometric);
    }
  }

  PlacedNodes placed;
  std::vector<const aiNode*> order;

 private:
  Model& model_;
  bool isFbx_;
  ScaleInheritance inheritance_;
};

Result<std::string> readableFbx(std::string bytes) {
  const int version = fbxVersion(bytes);
  if (version == 0 || version >= 7000) return bytes;
  if (version >= 6100) return parseOldFbx(bytes).map(upgradeFbx);
  return failure("it is FBX " + std::to_string(version / 1000) + '.' + std::to_string(version / 100 % 10) +
                 ", and Grouser reads 6.1 and newer; convert it with Autodesk's FBX Converter, or export it again");
}

std::string damagedBy(const std::string& message) {
  return "it is damaged (" + message.substr(0, message.find_last_not_of(". \n") + 1).substr(0, 200) + ")";
}

std::string causeOf(const Assimp::Importer& importer) {
  std::string message = importer.GetErrorString();
  if (const std::size_t at = message.find("could not open referenced file "); at != std::string::npos)
    return "it needs the file " + message.substr(std::min(message.find('"', at), message.size())) +
           "; put that beside it";
  if (message.starts_with("No suitable reader")) return "it is not the kind of file that its name says";
  if (message.starts_with("Unable to open")) return "there is no such file";
  return damagedBy(message);
}

/// A model file prepared for Assimp, with the data that Grouser reads from it directly.
struct PreparedFile {
  std::string name;  ///< The path to give Assimp, within the ReadOnlyFileSystem.
  std::optional<GltfDocument> gltf;
  std::map<std::string, TextureMapping> objMappings;
};

/// Puts the model file into `files`, in a form that Assimp reads correctly.
Result<> prepareFile(PreparedFile& source, ReadOnlyFileSystem& files, FileLocator& locator, Model& model) {
  const std::string& path = source.name = locator.modelPath();
  const std::string extension = fileExtension(path);
  if (extension == "dae") return {};
  Result<std::string> bytes = extension == "fbx" ? readFile(path).and_then(readableFbx) : readFile(path);
  if (!bytes) return failure(bytes.error());
  if (extension == "fbx") {
    files.contents[path] = std::move(*bytes);
  } else if (extension == "obj") {
    PlainObj plain = normaliseObj(withoutByteOrderMark(std::move(*bytes)), locator, model.warnings);
    if (plain.geometry.find("\nf ") == std::string::npos) return failure("it holds no mesh");
    files.contents[source.name = "model.obj"] = std::move(plain.geometry);
    files.contents[PlainObj::libraryName] = std::move(plain.materials);
    source.objMappings = std::move(plain.mappings);
  } else if (source.gltf.emplace(std::move(*bytes), locator).isVersion1()) {
    source.gltf.reset();
  } else {
    files.contents[source.name = "model.glb"] = normaliseGltf(*source.gltf);
  }
  return {};
}

Result<Model> importModel(Assimp::Importer& importer, const std::string& path, const std::string& fence) {
  const bool isFbx = fileExtension(path) == "fbx";
  Model model;
  FileLocator locator(path, fence, model);
  auto* files = new ReadOnlyFileSystem(locator);
  importer.SetIOHandler(files);
  PreparedFile source;
  if (const Result<> prepared = prepareFile(source, *files, locator, model); !prepared)
    return failure(prepared.error());
  // Without the pivots, geometric transforms come out wrong.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const aiScene* scene = importer.ReadFile(source.name, 0);
  files->contents.clear();
  if (!scene || !scene->mRootNode) return failure(causeOf(importer));
  if (const Result<> fits = checkSceneSize(*scene); !fits) return failure(fits.error());
  // Bone names repeat, so bones are found by the node that PopulateArmatureData gives.
  scene = importer.ApplyPostProcessing(aiProcess_Triangulate | aiProcess_FlipUVs | aiProcess_PopulateArmatureData);
  if (!scene) return failure(causeOf(importer));

  MaterialReader materials(*scene, {source.gltf ? &*source.gltf : nullptr, std::move(source.objMappings)}, locator,
                           model);
  NodeWalker walker(model, isFbx);
  // Assimp 6 rotates an FBX scene's root to +Y up and Assimp 5 does not, so use the file's declared axes instead.
  const Mat4 frame = isFbx ? declaredFrame(*scene) : fromAssimp(scene->mRootNode->mTransformation);
  walker.walk(*scene->mRootNode, frame, -1, Mat4(1));
  model.assignPaths();
  std::future<std::vector<Clip>> clips = std::async([&] { return readClips(*scene, walker.placed, frame); });
  for (const aiNode* node : walker.order) {
    for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
      const aiMesh& given = *scene->mMeshes[index];
      Result<Mesh> mesh =
          readMesh(*scene, given, walker.placed[node], walker.placed, materials.vertexSource(given.mMaterialIndex));
      if (!mesh)
        model.warnings.push_back("The mesh of " + std::string(node->mName.C_Str()) + " is left out: " + mesh.error() +
                                 ".");
      if (!mesh || mesh->indices.empty()) continue;
      for (const Joint& joint : mesh->joints) model.nodes[joint.node].isBone |= joint.node != mesh->node;
      model.meshes.push_back(std::move(*mesh));
    }
  }
  if (model.meshes.empty()) return failure("it holds no mesh");
  materials.readAll();
  model.clips = clips.get();
  return model;
}

}  // namespace

Result<Model> readScene(Assimp::Importer& importer, const std::string& path, const std::string& fence) {
  try {
    return importModel(importer, path, fence);
  } catch (const GltfRefusal& refusal) {
    return failure(refusal.what());
  } catch (const std::exception& error) {
    // The JSON library starts its messages with a code in brackets.
    const std::string message = error.what();
    return failure(damagedBy(message.substr(message.starts_with('[') ? message.find(' ') + 1 : 0)));
  }
}

}  // namespace grouser
