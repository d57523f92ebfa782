// The loaded model and image files of a level.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "simcore/core/result.h"
#include "simcore/level/geometry/model.h"

namespace grouser {

/// The files that a level names, by path: each one's contents, or why it could not be read. Cheap to copy.
struct Assets {
  std::map<std::string, Result<std::shared_ptr<const Model>>> models;
  std::map<std::string, Result<std::shared_ptr<const Image>>> images;

  std::shared_ptr<const Model> model(const std::string& path) const {
    const auto found = models.find(path);
    return found == models.end() ? nullptr : found->second.value_or(nullptr);
  }
  std::shared_ptr<const Image> image(const std::string& path) const {
    const auto found = images.find(path);
    return found == images.end() ? nullptr : found->second.value_or(nullptr);
  }
};

}  // namespace grouser
