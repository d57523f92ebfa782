// The loaded model, image and sound files of a level.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "simcore/core/result.h"
#include "simcore/level/geometry/model.h"

namespace grouser {

/// One channel of sound, with samples from -1 to 1.
struct SoundClip {
  int samplesPerSecond = 0;
  std::vector<float> samples;
};

/// The files that a level names, by path: each one's contents, or why it could not be read. Cheap to copy.
struct Assets {
  std::map<std::string, Result<std::shared_ptr<const Model>>> models;
  std::map<std::string, Result<std::shared_ptr<const Image>>> images;
  std::map<std::string, Result<std::shared_ptr<const SoundClip>>> sounds;

  std::size_t size() const { return models.size() + images.size() + sounds.size(); }
  std::shared_ptr<const Model> model(const std::string& path) const {
    const auto found = models.find(path);
    return found == models.end() ? nullptr : found->second.value_or(nullptr);
  }
  std::shared_ptr<const Image> image(const std::string& path) const {
    const auto found = images.find(path);
    return found == images.end() ? nullptr : found->second.value_or(nullptr);
  }
  std::shared_ptr<const SoundClip> sound(const std::string& path) const {
    const auto found = sounds.find(path);
    return found == sounds.end() ? nullptr : found->second.value_or(nullptr);
  }
};

}  // namespace grouser
