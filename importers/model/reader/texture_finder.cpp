#include "importers/model/reader/texture_finder.h"

#include <algorithm>

#include "importers/files/files.h"
#include "simcore/base/text.h"

namespace grouser {

TextureFinder::TextureFinder(const std::string& modelPath) : folder_(QFileInfo(toQt(modelPath)).dir()) {
  constexpr int mostFolders = 50;
  QFileInfoList folders{QFileInfo(folder_.path())};
  folders += folder_.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name).mid(0, mostFolders);
  folders +=
      QDir(folder_.filePath("..")).entryInfoList({"tex*", "material*", "maps", "images"}, QDir::Dirs, QDir::Name);
  for (const QFileInfo& folder : folders) {
    images_ += QDir(folder.filePath())
                   .entryInfoList({"*.png", "*.jpg", "*.jpeg", "*.tga", "*.bmp", "*.psd"}, QDir::Files, QDir::Name);
  }
}

std::optional<std::string> TextureFinder::find(const std::string& reference) const {
  const QFileInfo wanted(folder_, toQt(reference).replace('\\', '/'));
  if (wanted.isFile()) return wanted.filePath().toStdString();
  for (const auto part : {&QFileInfo::fileName, &QFileInfo::completeBaseName}) {
    for (const QFileInfo& image : images_) {
      if ((image.*part)().compare((wanted.*part)(), Qt::CaseInsensitive) == 0) return image.filePath().toStdString();
    }
  }
  return {};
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
      matches.push_back(image.filePath().toStdString());
  }
  if (matches.size() != 1) return {};
  return matches[0];
}

}  // namespace grouser
