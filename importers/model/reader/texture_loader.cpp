#include "importers/model/reader/texture_loader.h"

#include <optional>

#include "importers/files/files.h"
#include "importers/model/image.h"

namespace grouser {

TextureLoader::TextureLoader(FileLocator& locator, std::vector<std::string>& warnings)
    : locator_(locator), warnings_(warnings), finder_(locator) {}

std::shared_ptr<const Image> TextureLoader::fromFile(const std::string& reference) {
  if (images_.contains(reference)) return images_[reference];
  if (const std::optional<std::string> path = finder_.find(reference))
    return remember(reference, readImage(locator_.record(reference, *path)));
  return remember(reference, failure("The texture " + toQt(reference).toStdString() + " was not found. Put it " +
                                     locator_.rightPlace() + "."));
}

std::shared_ptr<const Image> TextureLoader::embedded(const std::string& key, const std::string& name,
                                                     std::string_view bytes) {
  if (images_.contains(key)) return images_[key];
  return remember(key, imageFromBytes(name, std::string(bytes)).map_error([&](const std::string& cause) {
    return "Cannot read the texture " + name + ": " + cause + ".";
  }));
}

std::shared_ptr<const Image> TextureLoader::remember(const std::string& key,
                                                     const Result<std::shared_ptr<const Image>>& image) {
  if (!image) warnings_.push_back(image.error());
  return images_[key] = image.value_or(nullptr);
}

}  // namespace grouser
