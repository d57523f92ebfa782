#include "importers/project/pack.h"

#include <QDir>
#include <QFileInfo>
#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "importers/files/files.h"
#include "importers/model/image.h"
#include "importers/model/model_file.h"
#include "importers/model/relocations.h"
#include "importers/project/project_file.h"
#include "simcore/level/asset_paths.h"
#include "simcore/level/edit_builder.h"

namespace grouser {
namespace {

/// Why a file that a model names must not be packed, or "" if it may be. A model can name any file as its materials or
/// its buffer, and a link can disguise any file, so without this check a pack could leak a private file.
std::string reasonToLeave(const std::string& model, const std::string& file, bool isNear) {
  const std::string kind = fileExtension(model);
  const std::string extension = fileExtension(QFileInfo(toQt(file)).canonicalFilePath().toStdString());
  if (kind == "obj" && extension == "mtl" && readTextFile(file).value_or("").find("newmtl") != std::string::npos)
    return {};
  if ((kind == "gltf" || kind == "glb") && std::ranges::count(std::array{"bin", "glbin", "glbuf"}, extension) > 0)
    return isNear ? "" : " is a buffer far from its model, and could be any file. Move it beside the model.";
  return readImage(file) ? "" : " is neither a model nor an image.";
}

class Packer {
 public:
  Packer(const Assets& assets, const QDir& folder) : assets_(assets), folder_(folder) {}

  /// Copies a model and its files. Nearby files keep their relative paths, and each other file gets its own folder.
  void takeModel(AssetEntry& asset) {
    if (asset.path.starts_with(builtInPrefix)) return;
    const std::shared_ptr<const Model> model = assets_.model(asset.path);
    if (!model) return left.push_back(asset.path + " cannot be read.");
    const QString home = freeFolder("models/" + toQt(fileStem(asset.path)));
    const QDir own = QFileInfo(toQt(asset.path)).dir();
    QDir root = own;
    const auto isNear = [&](const std::string& file) {
      return !own.relativeFilePath(toQt(file)).startsWith("../../../");
    };
    for (const std::string& file : model->files) {
      while (isNear(file) && root.relativeFilePath(toQt(file)).startsWith("../") && root.cdUp()) {
      }
    }
    const QString packed = home + '/' + root.relativeFilePath(toQt(asset.path));
    const std::string original = std::exchange(asset.path, copy(asset.path, packed));
    std::map<std::string, std::string> copies;
    for (const std::string& file : model->files) {
      if (file == relocationsFileFor(original)) continue;
      if (const std::string reason = reasonToLeave(original, file, isNear(file)); !reason.empty()) {
        left.push_back(file + reason);
        continue;
      }
      const QString place = home + '/' + root.relativeFilePath(toQt(file));
      const bool keepsPlace = isNear(file) && !folder_.exists(place);
      copies[file] = copy(file, keepsPlace ? place : freeFolder(home + "/elsewhere") + '/' + toQt(fileName(file)));
    }
    relocate(asset.path, model->references, copies);
  }

  void takeImage(std::string& path) {
    if (path.empty()) return;
    if (!assets_.image(path)) return left.push_back(path + " cannot be read.");
    std::string& packed = images_[path];
    if (packed.empty()) packed = copy(path, freeFolder("images/" + toQt(fileStem(path))) + '/' + toQt(fileName(path)));
    path = packed;
  }

  void takeSounds(SoundFiles& files) {
    files = withPaths(files, [&](const std::string& path) {
      if (!assets_.sound(path)) return left.push_back(path + " cannot be read."), path;
      std::string& packed = sounds_[path];
      if (packed.empty())
        packed = copy(path, freeFolder("sounds/" + toQt(fileStem(path))) + '/' + toQt(fileName(path)));
      return packed;
    });
  }

  Result<> done;
  std::vector<std::string> left;

 private:
  /// Writes the Relocations of a packed model: the references that no longer lead to their files' copies.
  void relocate(const std::string& model, const std::map<std::string, std::string>& references,
                const std::map<std::string, std::string>& copies) {
    const QDir own = QFileInfo(toQt(model)).dir();
    Relocations relocations;
    for (const auto& [reference, file] : references) {
      if (!copies.contains(file)) continue;
      const std::string place = own.relativeFilePath(toQt(copies.at(file))).toStdString();
      if (place != reference) relocations[reference] = place;
    }
    if (done && !relocations.empty()) done = writeRelocations(model, relocations);
  }

  QString freeFolder(const QString& wanted) const {
    QString name = wanted;
    for (int number = 2; folder_.exists(name) || name.endsWith('.') || name.endsWith('/'); ++number)
      name = wanted + ' ' + QString::number(number);
    return name;
  }

  std::string copy(const std::string& from, const QString& to) {
    std::string target = folder_.absoluteFilePath(to).toStdString();
    folder_.mkpath(QFileInfo(to).path());
    if (done)
      done = readFile(from)
                 .and_then([&](const std::string& bytes) { return writeFile(target, bytes); })
                 .map_error([&](const std::string& cause) { return "Cannot copy " + from + ": " + cause + "."; });
    return target;
  }

  const Assets& assets_;
  QDir folder_;
  std::map<std::string, std::string> images_;
  std::map<std::string, std::string> sounds_;
};

}  // namespace

Result<std::vector<std::string>> packProject(Level level, const Assets& assets, const std::string& folder,
                                             const std::string& name) {
  const QDir target(toQt(absolutePath(folder)));
  if (target.exists() && !target.isEmpty())
    return failure("Cannot pack into " + folder + ": it is not empty. Choose a new folder.");
  if (!target.mkpath(".")) return failure("Cannot pack into " + folder + ": that folder cannot be made.");
  Packer packer(assets, target);
  EditBuilder edit(level, "Pack");
  for (const auto& entry : level.assets()) {
    edit.editAsset(entry.first, [&](AssetEntry& asset) {
      packer.takeModel(asset);
      packer.takeSounds(asset.sounds);
      for (MaterialOverride& change : asset.materials) {
        for (std::string* path : {&change.texture, &change.mask, &change.normalMap}) packer.takeImage(*path);
      }
    });
  }
  edit.editSettings([&](LevelSettings& settings) {
    packer.takeSounds(settings.sounds);
    for (GroundMaterial& material : settings.groundMaterials) packer.takeImage(material.texture);
  });
  level.apply(edit.finish());
  return packer.done
      .and_then([&] { return saveProject(level, target.filePath(toQt(name) + ".grouser").toStdString()); })
      .map([&](const auto&) { return packer.left; });
}

}  // namespace grouser
