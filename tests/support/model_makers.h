// Writes small model files for the tests, by the formats' own rules.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "importers/model/image.h"
#include "simcore/level/fields/json_text.h"

namespace grouser {

template <class Number>
std::string rawBytes(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

/// A glTF that starts as a wall 4 m square, facing +Z: one node, one mesh and the material "Skin", which is white and
/// matt. The wall's corners run anticlockwise from the lower left, and its UVs cover the image once.
class GltfMaker {
 public:
  enum Component { Byte = 5120, UnsignedByte, Short, UnsignedShort, UnsignedInt = 5125, Float };

  GltfMaker();

  /// Each returns the number of what it added. `fields` are added to its JSON.
  std::size_t addView(const std::string& bytes, const Json& fields = Json::object());
  std::size_t addAccessor(const std::string& bytes, Component component, const std::string& type, std::size_t count,
                          const Json& fields = Json::object());
  std::size_t addFloats(const std::vector<float>& numbers, const std::string& type, std::size_t count);
  std::size_t addTexture(const Pixels& pixels, const Json& sampler = Json::object());

  Json& primitive() { return json["meshes"][0]["primitives"][0]; }
  Json& attribute(const std::string& name) { return primitive()["attributes"][name]; }
  Json& material() { return json["materials"][0]; }
  std::string glb() const;

  Json json;
  std::string buffer;
};

/// From each entry's name and bytes, deflated.
std::string zipOf(const std::vector<std::pair<std::string, std::string>>& entries);

/// A PNG of one pixel.
std::string pngOf(std::uint8_t red, std::uint8_t green, std::uint8_t blue);

}  // namespace grouser
