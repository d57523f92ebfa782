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

  /// For a material whose image is not named, or not found: the colour map near the model that suits it best, as a path
  /// for `find`. Models made for game engines come this way. A map suits if it is named after the material, after every
  /// node that uses it, or after the model. With `takesAny`, so does a map with a name such as "palette", or the only
  /// one beside the only model.
  std::optional<std::string> findColourMap(const std::string& material, const std::vector<std::string>& nodes,
                                           bool takesAny) const;

 private:
  bool isOnlyMapOfOnlyModel(const QFileInfo& image) const;

  const FileLocator& locator_;
  QDir folder_;
  QFileInfoList images_;      ///< Nearest first.
  QFileInfoList colourMaps_;  ///< Those whose names do not say that they are something else.
};

}  // namespace grouser
