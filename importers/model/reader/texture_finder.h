// Searches the folders near a model for its textures, which are seldom where the file says.
#pragma once

#include <QDir>
#include <optional>
#include <string>
#include <vector>

#include "importers/model/reader/file_locator.h"

namespace grouser {

/// Lists the nearby images once, on construction, and matches references against them.
class TextureFinder {
 public:
  explicit TextureFinder(const FileLocator& locator);

  /// Tries the path given, then the same file name near the model in any letter case, then other extensions. A name in
  /// an unknown encoding matches if exactly one image has the same ASCII characters.
  std::optional<std::string> find(const std::string& reference) const;

  // findByName and findLoneImage return a path from the model's folder, to be passed to `find`.

  /// For a material that names no image: the one colour map near the model, such as "Tank_track_Albedo.png", that
  /// is named after the material or after every node that uses it. Models made for game engines come this way.
  std::optional<std::string> findByName(const std::string& material, const std::vector<std::string>& nodes) const;

  /// For a model that names no image at all: the folder's only image, if the model is also its only model. The image
  /// must be square with a power-of-two side, as textures are and previews are not.
  std::optional<std::string> findLoneImage() const;

 private:
  const FileLocator& locator_;
  QDir folder_;
  QFileInfoList images_;  ///< Nearest first.
};

}  // namespace grouser
