// Loads the images that a model's materials name, and caches them so that each is read once.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "importers/model/reader/file_locator.h"
#include "importers/model/reader/texture_finder.h"
#include "simcore/core/result.h"
#include "simcore/level/geometry/model.h"

namespace grouser {

/// An image that is missing or unreadable gives null, and a warning.
class TextureLoader {
 public:
  TextureLoader(FileLocator& locator, std::vector<std::string>& warnings);

  std::shared_ptr<const Image> fromFile(const std::string& reference);
  /// `key` identifies the image among the model's embedded images.
  std::shared_ptr<const Image> embedded(const std::string& key, const std::string& name, std::string_view bytes);
  const TextureFinder& finder() const { return finder_; }

 private:
  std::shared_ptr<const Image> remember(const std::string& key, const Result<std::shared_ptr<const Image>>& image);

  FileLocator& locator_;
  std::vector<std::string>& warnings_;
  TextureFinder finder_;
  std::map<std::string, std::shared_ptr<const Image>> images_;
};

}  // namespace grouser
