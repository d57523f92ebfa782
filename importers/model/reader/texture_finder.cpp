#include "importers/model/reader/texture_finder.h"

#include <QUrl>
#include <algorithm>
#include <bit>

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

std::optional<std::string> TextureFinder::findByName(const std::string& material,
                                                     const std::vector<std::string>& nodes) const {
  std::vector<std::string> matches;
  for (const QFileInfo& image : images_) {
    const std::vector<std::string> words = wordsOf(image.completeBaseName().toStdString());
    const auto marker = std::ranges::find_if(words, [](const std::string& word) {
      return word == "albedo" || word == "diffuse" || word == "base" || word == "basecolor";
    });
    if (marker == words.end() || marker == words.begin()) continue;
    const auto named = [&](const std::string& name) { return std::ranges::count(wordsOf(name), marker[-1]) > 0; };
    if (marker[-1].size() > 2 && (named(material) || std::ranges::all_of(nodes, named)))
      matches.push_back(folder_.relativeFilePath(image.filePath()).toStdString());
  }
  if (matches.size() != 1) return {};
  return matches[0];
}

std::optional<std::string> TextureFinder::findLoneImage() const {
  const QFileInfoList files = folder_.entryInfoList(QDir::Files);
  const auto isModel = [](const QFileInfo& file) {
    // The archive that a model was unpacked from often lies beside it.
    return isModelFile(file.fileName().toStdString()) && fileExtension(file.fileName().toStdString()) != "zip";
  };
  if (std::ranges::count_if(files, isModel) != 1 || std::ranges::count_if(files, isImage) != 1) return {};
  const QFileInfo& image = *std::ranges::find_if(files, isImage);
  const std::vector<std::string> words = wordsOf(image.completeBaseName().toStdString());
  for (const char* other :
       {"normal", "nrm", "n", "ao", "roughness", "metallic", "preview", "thumbnail", "icon", "screenshot"}) {
    if (std::ranges::count(words, other) > 0) return {};
  }
  const auto [width, height] = imageSize(readFile(image.filePath().toStdString()).value_or(""));
  if (width != height || !std::has_single_bit(static_cast<unsigned>(width))) return {};
  return image.fileName().toStdString();
}

}  // namespace grouser
