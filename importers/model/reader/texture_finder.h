#pragma once

#include <QDir>
#include <optional>
#include <string>
#include <vector>

#include "importers/model/reader/file_locator.h"

namespace grouser {

/// Finds a model's images, which are seldom where the file says.
class TextureFinder {
 public:
  explicit TextureFinder(const FileLocator& locator);

  /// At the path given; else, near the model, by its name in any letter case; else with another extension. A name in an
  /// unknown encoding matches the one image that agrees in its Latin letters.
  std::optional<std::string> find(const std::string& reference) const;

  // These two give a reference for `find`: the path from the model's folder.

  /// For a material that names no image: the one colour map near the model, such as "Tank_track_Albedo.png", that
  /// is named after the material or after every node that uses it. Models made for game engines come this way.
  std::optional<std::string> findByName(const std::string& material, const std::vector<std::string>& nodes) const;

  /// For a model that names no image at all: the one image in a folder of which it is the one model, if that is square
  /// with a power of two pixels a side, as textures are and previews are not.
  std::optional<std::string> findLoneImage() const;

 private:
  const FileLocator& locator_;
  QDir folder_;
  QFileInfoList images_;  ///< Nearest first.
};

}  // namespace grouser
