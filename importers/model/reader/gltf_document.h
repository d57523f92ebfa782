// Low-level access to a glTF 2 file: its JSON, its buffer views, and the numbers in its accessors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "importers/model/reader/file_locator.h"

namespace grouser {

using GltfJson = nlohmann::json;

/// Says why a glTF file is refused. The glTF code throws this, or the JSON library's errors, instead of returning a
/// Result, since nearly every look-up can fail on a damaged file.
struct GltfRefusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// An accessor's componentType.
enum class GltfComponent { Byte = 5120, UnsignedByte, Short, UnsignedShort, UnsignedInt = 5125, Float };

/// The member at a JSON pointer such as "/extensions/KHR_texture_transform". If it is absent, returns an empty object,
/// which also iterates as an empty list.
const GltfJson& memberAt(const GltfJson& object, const char* pointer);
/// The decoded bytes of a "data:" URI, or nothing for any other URI.
std::optional<std::string> dataOfUri(const std::string& uri);

class GltfDocument {
 public:
  /// `bytes` are those of a .gltf or a .glb.
  GltfDocument(std::string bytes, FileLocator& locator);
  GltfDocument(const GltfDocument&) = delete;
  GltfDocument& operator=(const GltfDocument&) = delete;

  /// If true, the file is glTF 1 and no other member may be used.
  bool isVersion1() const { return isVersion1_; }
  const GltfJson& json() const { return json_; }
  /// An item of one of the top-level lists, such as "accessors".
  const GltfJson& item(const char* list, std::size_t index) const { return json_.at(list).at(index); }

  /// A buffer view's bytes, decompressed.
  std::string_view view(std::size_t index);
  /// An accessor's components as a flat array, with sparse values applied and normalised integers converted to
  /// fractions. `Number` is float, std::uint16_t or std::uint32_t.
  template <class Number>
  std::vector<Number> numbers(std::size_t accessor);

 private:
  std::string_view splitGlb();
  std::string_view buffer(std::size_t index);
  /// The part of a buffer that a buffer view, or its compression extension, names.
  std::string_view rangeOf(const GltfJson& range);

  std::string bytes_;
  FileLocator& locator_;
  GltfJson json_;
  bool isVersion1_ = false;
  std::string_view binaryChunk_;
  std::map<std::size_t, std::string> buffers_;
  std::map<std::size_t, std::string> decompressedViews_;
};

}  // namespace grouser
