#include "importers/model/image.h"

#include <algorithm>
#include <array>

#include <stb_image.h>
#include <stb_image_write.h>
#include <webp/decode.h>

#include "importers/files/files.h"

namespace grouser {
namespace {

const stbi_uc* dataOf(const std::string& bytes) { return reinterpret_cast<const stbi_uc*>(bytes.data()); }

bool isWebp(const std::string& bytes) { return bytes.starts_with("RIFF") && bytes.find("WEBP") == 8; }

Result<Pixels> decodeWebp(const Image& image) {
  const auto [width, height] = imageSize(image.bytes);
  Pixels pixels{width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
  if (!WebPDecodeRGBAInto(dataOf(image.bytes), image.bytes.size(), pixels.bytes.data(), pixels.bytes.size(), 4 * width))
    return failure("The texture " + image.name + " is damaged.");
  return pixels;
}

}  // namespace

bool isImageFile(const std::string& path) {
  return std::ranges::count(std::array{"png", "jpg", "jpeg", "webp", "tga", "bmp", "psd"}, fileExtension(path)) > 0;
}

std::pair<int, int> imageSize(const std::string& bytes) {
  int width = 0;
  int height = 0;
  const int known =
      isWebp(bytes) ? WebPGetInfo(dataOf(bytes), bytes.size(), &width, &height)
                    : stbi_info_from_memory(dataOf(bytes), static_cast<int>(bytes.size()), &width, &height, nullptr);
  if (!known) return {};
  return {width, height};
}

Result<std::shared_ptr<const Image>> imageFromBytes(std::string name, std::string bytes) {
  const auto [width, height] = imageSize(bytes);
  if (width <= 0) return failure("it is not a PNG, JPEG, WebP, TGA, BMP or PSD image");
  if (std::cmp_greater(std::max(width, height), limits::textureSide))
    return failure(limits::exceededMessage(limits::textureSide, "pixels a side"));
  return std::make_shared<const Image>(Image{std::move(name), std::move(bytes)});
}

Result<std::shared_ptr<const Image>> readImage(const std::string& path) {
  return readFile(path)
      .and_then([&](std::string bytes) { return imageFromBytes(fileName(path), std::move(bytes)); })
      .map_error([&](const std::string& cause) { return "Cannot read the texture " + path + ": " + cause + "."; });
}

Result<Pixels> decodeImage(const Image& image) {
  if (isWebp(image.bytes)) return decodeWebp(image);
  Pixels pixels;
  stbi_uc* decoded = stbi_load_from_memory(dataOf(image.bytes), static_cast<int>(image.bytes.size()), &pixels.width,
                                           &pixels.height, nullptr, 4);
  if (!decoded) return failure("The texture " + image.name + " is damaged.");
  pixels.bytes.assign(decoded, decoded + std::size_t{4} * pixels.width * pixels.height);
  stbi_image_free(decoded);
  return pixels;
}

bool hasHoles(const Pixels& pixels) {
  std::size_t clear = 0;
  std::size_t solid = 0;
  for (std::size_t i = 3; i < pixels.bytes.size(); i += 4) {
    clear += pixels.bytes[i] < 16 ? 1 : 0;
    solid += pixels.bytes[i] > 239 ? 1 : 0;
  }
  const std::size_t count = pixels.bytes.size() / 4;
  return clear > 0 && solid > count / 10 && clear + solid > count * 8 / 10;
}

Result<Pixels> decodeMaterial(const Material& material) {
  Result<Pixels> pixels = decodeImage(material.texture ? *material.texture : *material.mask);
  if (!pixels || !material.mask) return pixels;
  const Result<Pixels> mask = material.texture ? decodeImage(*material.mask) : pixels;
  if (!mask) return pixels;
  if (!material.texture) std::ranges::fill(pixels->bytes, 255);
  const std::size_t channel = hasHoles(*mask) ? 3 : 1;
  const std::size_t width = pixels->width;
  for (std::size_t i = 0; i < pixels->bytes.size() / 4; ++i) {
    const std::size_t texel = i / width * mask->height / pixels->height * mask->width + i % width * mask->width / width;
    pixels->bytes[4 * i + 3] = mask->bytes[4 * texel + channel];
  }
  return pixels;
}

std::string encodePng(const Pixels& pixels) {
  std::string bytes;
  const auto append = [](void* text, void* data, int size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
  };
  stbi_write_png_to_func(append, &bytes, pixels.width, pixels.height, 4, pixels.bytes.data(), 0);
  return bytes;
}

}  // namespace grouser
