#include "importers/model/reader/texture_finder.h"

#include <QRegularExpression>
#include <QUrl>
#include <algorithm>
#include <bit>
#include <tuple>

#include "importers/files/files.h"
#include "importers/model/image.h"
#include "importers/model/model_file.h"
#include "simcore/core/text.h"

namespace grouser {

namespace {

bool isImage(const QFileInfo& file) { return isImageFile(file.fileName().toStdString()); }

/// What is left of a name without the letters that an unknown encoding may have garbled.
QString latinPartOf(QString name) {
  return name.removeIf([](QChar letter) { return letter.unicode() > 126 || letter == '?'; }).toLower();
}

bool isAmong(const std::string& word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

bool saysColour(const std::string& word) {
  return isAmong(word, {"albedo", "diffuse", "diff",   "dif",     "d",        "base", "basecolor", "basemap",
                        "color",  "colour",  "colors", "colours", "col",      "c",    "texture",   "textures",
                        "tex",    "t",       "atlas",  "palette", "colormap", "map",  "uv",        "transparency"});
}

bool saysOtherUse(const std::string& word) {
  return isAmong(word, {"normal",   "normals",   "normalmap",    "nrm",      "nor",       "nm",        "n",
                        "bump",     "height",    "displacement", "ao",       "occlusion", "roughness", "rough",
                        "metallic", "metalness", "smoothness",   "gloss",    "spec",      "specular",  "orm",
                        "mask",     "opacity",   "emission",     "emissive", "lightmap",  "preview",   "thumbnail",
                        "thumb",    "icon",      "screenshot",   "render",   "logo",      "sprite"});
}

/// The words of a name that say what it is of. Tools give the others to every material.
std::vector<std::string> subjectOf(const std::string& name) {
  std::vector<std::string> words = wordsOf(name);
  std::erase_if(words, [](const std::string& word) {
    return word.size() < 2 || saysColour(word) || isAmong(word, {"material", "mat", "default", "sm"});
  });
  return words;
}

/// Whether an image whose name has no subject, such as "palette.png", is still surely a texture for a model in
/// `folder`. A model in a folder of downloads must not take a stray "d1.png", nor the "albedo.png" of another model.
bool isSharedMap(const QFileInfo& image, const QDir& folder) {
  static const QRegularExpression place(R"(^(\.\./){0,2}[^/]*(tex|material|maps|images)[^/]*/[^/]+$|^[^/]+$)",
                                        QRegularExpression::CaseInsensitiveOption);
  const auto isPlain = [](const std::string& word) {
    return isAmong(word, {"albedo", "diffuse", "basecolor", "basemap", "color", "colour", "colors", "colours",
                          "texture", "textures", "atlas", "palette", "colormap"});
  };
  return std::ranges::any_of(wordsOf(image.completeBaseName().toStdString()), isPlain) &&
         place.match(folder.relativeFilePath(image.filePath())).hasMatch();
}

/// A texture's sides are powers of two. Those of a preview or a sprite seldom are.
bool hasTextureSize(const QFileInfo& image) {
  const auto [width, height] = imageSize(readFile(image.filePath().toStdString()).value_or(""));
  return std::has_single_bit(static_cast<unsigned>(width)) && std::has_single_bit(static_cast<unsigned>(height));
}

}  // namespace

TextureFinder::TextureFinder(const FileLocator& locator)
    : locator_(locator), folder_(QFileInfo(toQt(locator.modelPath())).dir()) {
  constexpr int mostFolders = 100;
  QFileInfoList folders{QFileInfo(folder_.path())};
  const auto addBelow = [&](const QString& path, const QStringList& words) {
    QStringList names = QDir(path).entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name);
    names.removeIf([&](const QString& name) {
      return !words.empty() && std::ranges::none_of(words, [&](const QString& word) {
        return name.startsWith(word, Qt::CaseInsensitive) || name.endsWith(word, Qt::CaseInsensitive);
      });
    });
    for (const QString& name : names.mid(0, mostFolders / 2)) folders += QFileInfo(path + '/' + name);
  };
  addBelow(folder_.path(), {});
  for (const char* above : {"..", "../.."})
    addBelow(folder_.filePath(above), {"tex", "textures", "material", "maps", "images"});
  for (qsizetype i = 1, near = folders.size(); i < near && folders.size() < mostFolders; ++i)
    addBelow(folders[i].filePath(), {});
  folders += QFileInfo(folder_.filePath(".."));
  for (const QFileInfo& folder : folders) {
    for (const QFileInfo& file : QDir(folder.filePath()).entryInfoList(QDir::Files, QDir::Name)) {
      if (isImage(file) && locator.isWithinFence(file.filePath().toStdString())) images_ += file;
    }
  }
  std::ranges::copy_if(images_, std::back_inserter(colourMaps_), [](const QFileInfo& image) {
    return std::ranges::none_of(wordsOf(image.completeBaseName().toStdString()), saysOtherUse);
  });
}

std::optional<std::string> TextureFinder::find(const std::string& reference) const {
  std::optional<std::string> exact = locator_.locate(reference);
  if (exact && isImageFile(*exact)) return exact;
  const QString given = toQt(reference).trimmed().replace('\\', '/');
  for (const QString& path : {given, QUrl::fromPercentEncoding(given.toUtf8())}) {
    const QFileInfo wanted(folder_, path);
    for (const auto part : {&QFileInfo::fileName, &QFileInfo::completeBaseName}) {
      const auto nameOf = [&](const QFileInfo& file) {
        return (file.*part)().normalized(QString::NormalizationForm_C).toCaseFolded();
      };
      const auto found = std::ranges::find(images_, nameOf(wanted), nameOf);
      if (found != images_.end()) return found->filePath().toStdString();
    }
  }
  if (exact) return exact;
  const QString name = QFileInfo(given).completeBaseName();
  if (!name.contains(QChar::ReplacementCharacter) && !name.contains('?')) return {};
  const auto matches = [&](const QFileInfo& image) {
    const QString own = image.completeBaseName();
    return latinPartOf(own) == latinPartOf(name) && latinPartOf(own).size() < own.size();
  };
  if (std::ranges::count_if(images_, matches) != 1) return {};
  return std::ranges::find_if(images_, matches)->filePath().toStdString();
}

bool TextureFinder::isOnlyMapOfOnlyModel(const QFileInfo& image) const {
  const auto isModel = [](const QFileInfo& file) {
    // The archive that a model was unpacked from often lies beside it.
    return isModelFile(file.fileName().toStdString()) && fileExtension(file.fileName().toStdString()) != "zip";
  };
  const auto isOwn = [&](const QFileInfo& file) {
    return !folder_.relativeFilePath(file.filePath()).startsWith("../");
  };
  return isOwn(image) && std::ranges::count_if(colourMaps_, isOwn) == 1 &&
         std::ranges::count_if(folder_.entryInfoList(QDir::Files), isModel) == 1;
}

std::optional<std::string> TextureFinder::findColourMap(const std::string& material,
                                                        const std::vector<std::string>& nodes, bool takesAny) const {
  const std::vector<std::string> model = subjectOf(fileStem(locator_.modelPath()));
  const auto has = [](const std::vector<std::string>& words, const std::string& word) {
    return std::ranges::count(words, word) > 0;
  };
  const auto isOfPart = [&](const std::string& word) {
    const auto isIn = [&](const std::string& name) { return has(wordsOf(name), word); };
    return !has(model, word) && (isIn(material) || std::ranges::all_of(nodes, isIn));
  };
  // The best has most words of the part, then most of the model, then fewest others, and then says that it is a colour.
  using Rank = std::tuple<long, long, long, bool>;
  std::vector<std::pair<Rank, const QFileInfo*>> suited;
  for (const QFileInfo& image : colourMaps_) {
    const std::string name = image.completeBaseName().toStdString();
    const std::vector<std::string> subject = subjectOf(name);
    const long ofPart = std::ranges::count_if(subject, isOfPart);
    const long ofModel = std::ranges::count_if(subject, [&](const std::string& word) { return has(model, word); });
    const long others = std::ssize(subject) - ofPart - ofModel;
    const bool isColour = std::ranges::any_of(wordsOf(name), saysColour);
    const bool suits =
        (ofPart > 0 && (isColour || (others == 0 && takesAny))) ||
        (takesAny && (ofModel > 0 || (subject.empty() && isSharedMap(image, folder_)) || isOnlyMapOfOnlyModel(image)));
    if (suits && (isColour || hasTextureSize(image)))
      suited.emplace_back(Rank(ofPart, ofModel, -others, isColour), &image);
  }
  const auto best = std::ranges::max_element(suited, {}, [](const auto& entry) { return entry.first; });
  if (best == suited.end()) return {};
  // Of several that suit equally, such as paints for one car, take the first only if any will do.
  const bool isTied = std::ranges::count(suited, best->first, [](const auto& entry) { return entry.first; }) > 1;
  if (isTied && !takesAny) return {};
  return folder_.relativeFilePath(best->second->filePath()).toStdString();
}

}  // namespace grouser
