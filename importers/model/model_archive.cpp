#include "importers/model/model_archive.h"

#include <QRegularExpression>
#include <algorithm>
#include <array>
#include <cstddef>
#include <iterator>
#include <vector>

#include "importers/files/archive.h"
#include "importers/files/files.h"
#include "importers/model/image.h"
#include "importers/model/model_file.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

std::string pathIn(const std::string& folder, const std::string& name) { return folder + '/' + name; }

using EntryNames = std::vector<std::string>;

/// In order of preference: the formats that preserve most of a model come first.
constexpr std::array formatsByMerit{"glb", "gltf", "fbx", "dae", "obj"};

bool mayServeModel(const std::string& name) {
  // macOS adds a "._" twin of each file, which holds only its attributes.
  if (fileName(name).starts_with("._")) return false;
  return isModelFile(name) || isImageFile(name) ||
         std::ranges::count(std::array{"mtl", "bin", "glbin", "glbuf", "gif"}, fileExtension(name)) > 0;
}

bool isInnerArchive(const std::string& name) { return fileExtension(name) == "zip"; }
bool isUnpackedModel(const std::string& name) { return isModelFile(name) && !isInnerArchive(name); }

/// Whether a model is a collision mesh or a lower level of detail, by game engines' naming conventions.
bool isAuxiliaryModel(const std::string& name) {
  static const QRegularExpression pattern("lod[ _-]?0*[1-9]|colli(der|sion)|^ucx_|[ _-]col$",
                                          QRegularExpression::CaseInsensitiveOption);
  return pattern.match(toQt(fileStem(name))).hasMatch();
}

/// Keeps the names that pass a test, unless none does.
template <class Test>
void preferEntries(EntryNames& names, Test passes) {
  if (std::ranges::any_of(names, passes)) std::erase_if(names, [&](const std::string& name) { return !passes(name); });
}

Result<UnpackedModel> chooseModel(EntryNames models, const std::string& archivePath) {
  constexpr std::size_t mostListed = 5;
  if (models.empty()) return failure("it holds no FBX, glTF, GLB, OBJ or DAE file");
  std::ranges::sort(models);
  models.erase(std::unique(models.begin(), models.end()), models.end());
  const auto stemOf = [](const std::string& name) { return lowered(fileStem(name)); };
  preferEntries(models, [](const std::string& name) { return !isAuxiliaryModel(name); });
  EntryNames best = models;
  preferEntries(best, [&](const std::string& name) { return stemOf(name) == stemOf(archivePath); });
  for (const char* format : formatsByMerit)
    preferEntries(best, [&](const std::string& name) { return fileExtension(name) == format; });
  if (best.size() > 1)
    return failure("it holds several models (" + listFirst(best, mostListed) +
                   "); unpack it, and import the one that you want");
  std::erase_if(models, [&](const std::string& name) { return stemOf(name) == stemOf(best[0]); });
  if (models.empty()) return UnpackedModel{best[0]};
  return UnpackedModel{best[0], best[0] + " was read from " + fileName(archivePath) + ". Unpack that to use " +
                                    listFirst(models, mostListed) + "."};
}

}  // namespace

Result<UnpackedModel> unpackModel(const std::string& archivePath, const std::string& folder,
                                  const std::atomic<bool>* cancelled) {
  ZipUnpacker unpacker(mayServeModel, {}, cancelled);
  const Result<EntryNames> names = unpacker.unpack(archivePath, folder);
  if (!names) return failure(names.error());
  EntryNames models;
  std::ranges::copy_if(*names, std::back_inserter(models), isUnpackedModel);
  if (!models.empty()) return chooseModel(models, archivePath);

  // Sketchfab wraps the author's own archive in another, with the textures beside it.
  for (const std::string& inner : *names) {
    if (!isInnerArchive(inner)) continue;
    const std::string place = inner.substr(0, inner.rfind('.'));
    const Result<EntryNames> innerNames = unpacker.unpack(pathIn(folder, inner), pathIn(folder, place));
    if (!innerNames) return failure("it holds " + inner + ", and " + innerNames.error());
    for (const std::string& name : *innerNames) {
      if (isUnpackedModel(name)) models.push_back(pathIn(place, name));
    }
  }
  return chooseModel(models, archivePath);
}

}  // namespace grouser
