#include "importers/model/reader/gltf_document.h"

#include <QByteArray>
#include <QtEndian>
#include <algorithm>
#include <limits>
#include <type_traits>
#include <utility>

#include <meshoptimizer.h>

#include "importers/files/files.h"

namespace grouser {
namespace {

/// More elements than a file within the limits can need, and few enough that no size overflows.
constexpr std::size_t mostGltfElements = std::size_t{1} << 30;
/// The greatest byteStride that glTF or its meshopt extension allows.
constexpr std::size_t widestGltfStride = 256;

void requireSound(bool holds, const char* fault) {
  if (!holds) throw GltfRefusal(std::string("it is damaged (") + fault + ")");
}

std::string_view sliceOf(std::string_view bytes, std::size_t offset, std::size_t length) {
  requireSound(offset <= bytes.size() && length <= bytes.size() - offset, "its data is cut short");
  return bytes.substr(offset, length);
}

std::size_t offsetOf(const GltfJson& owner) { return owner.value("byteOffset", std::size_t{0}); }

std::size_t countOf(const GltfJson& owner) {
  const auto count = owner.at("count").get<std::size_t>();
  requireSound(count <= mostGltfElements, "a count is out of range");
  return count;
}

/// Decodes EXT_meshopt_compression. The parameters are checked here because meshoptimizer only asserts them.
std::string decompressMeshopt(const GltfJson& compression, std::string_view source) {
  const std::size_t count = countOf(compression);
  const auto stride = compression.at("byteStride").get<std::size_t>();
  const auto mode = compression.at("mode").get<std::string>();
  const std::string filter = compression.value("filter", "NONE");
  const bool attributes = mode == "ATTRIBUTES";
  const bool indices = mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0);
  requireSound(attributes ? stride > 0 && stride % 4 == 0 && stride <= widestGltfStride
                          : indices && (stride == 2 || stride == 4),
               "a meshopt mode does not fit its stride");
  std::string bytes(count * stride, '\0');
  int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = meshopt_decodeVertexBuffer;
  if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
  if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  requireSound(
      decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(source.data()), source.size()) == 0,
      "its meshopt data cannot be decoded");
  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(bytes.data(), count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(bytes.data(), count, stride);
  } else if (filter == "EXPONENTIAL" && attributes) {
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  } else {
    requireSound(filter == "NONE", "a meshopt filter does not fit its stride");
  }
  return bytes;
}

/// Where and how an accessor's elements lie in a buffer view.
struct ElementLayout {
  GltfComponent component;
  bool normalized;
  std::size_t count;
  std::size_t width;   ///< Components in an element.
  std::size_t offset;  ///< Bytes before the first element.
  std::size_t stride;  ///< Bytes from one element to the next, or zero where they are packed tightly.
};

template <class Stored, class Number>
std::vector<Number> readStored(std::string_view view, const ElementLayout& layout) {
  if (layout.count == 0) return {};
  requireSound(layout.stride <= widestGltfStride, "a stride is out of range");
  const std::size_t size = layout.width * sizeof(Stored);
  const std::size_t stride = layout.stride > 0 ? layout.stride : size;
  const std::string_view bytes = sliceOf(view, layout.offset, (layout.count - 1) * stride + size);
  std::vector<Number> numbers;
  numbers.reserve(layout.count * layout.width);
  for (std::size_t element = 0; element < layout.count; ++element) {
    for (std::size_t k = 0; k < layout.width; ++k)
      numbers.push_back(static_cast<Number>(qFromLittleEndian<Stored>(&bytes[element * stride + k * sizeof(Stored)])));
  }
  if constexpr (std::is_integral_v<Stored> && std::is_floating_point_v<Number>) {
    // The most negative value of a signed type, such as -128, is clamped to -1, as glTF specifies.
    for (std::size_t i = 0; layout.normalized && i < numbers.size(); ++i)
      numbers[i] = std::max(numbers[i] / static_cast<float>(std::numeric_limits<Stored>::max()), -1.F);
  }
  return numbers;
}

template <class Number>
std::vector<Number> readElements(std::string_view view, const ElementLayout& layout) {
  switch (layout.component) {
    case GltfComponent::Byte:
      return readStored<std::int8_t, Number>(view, layout);
    case GltfComponent::UnsignedByte:
      return readStored<std::uint8_t, Number>(view, layout);
    case GltfComponent::Short:
      return readStored<std::int16_t, Number>(view, layout);
    case GltfComponent::UnsignedShort:
      return readStored<std::uint16_t, Number>(view, layout);
    case GltfComponent::UnsignedInt:
      return readStored<std::uint32_t, Number>(view, layout);
    case GltfComponent::Float:
      return readStored<float, Number>(view, layout);
  }
  throw GltfRefusal("it is damaged (an accessor has an unknown componentType)");
}

std::size_t widthOf(const GltfJson& accessor) {
  static const std::map<std::string, std::size_t> widths{
      {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
  const auto found = widths.find(accessor.at("type").get<std::string>());
  requireSound(found != widths.end(), "an accessor has the wrong type");
  return found->second;
}

}  // namespace

const GltfJson& memberAt(const GltfJson& object, const char* pointer) {
  static const GltfJson nothing = GltfJson::object();
  const GltfJson::json_pointer path(pointer);
  return object.contains(path) && !object[path].is_null() ? object[path] : nothing;
}

std::optional<std::string> dataOfUri(const std::string& uri) {
  if (!uri.starts_with("data:")) return {};
  const std::size_t start = uri.find(',') + 1;
  const QByteArray data = QByteArray::fromRawData(uri.data() + start, static_cast<qsizetype>(uri.size() - start));
  const bool base64 = uri.substr(0, start).ends_with(";base64,");
  return (base64 ? QByteArray::fromBase64(data) : QByteArray::fromPercentEncoding(data)).toStdString();
}

GltfDocument::GltfDocument(std::string bytes, FileLocator& locator) : bytes_(std::move(bytes)), locator_(locator) {
  const bool isGlb = bytes_.starts_with("glTF");
  isVersion1_ = isGlb && qFromLittleEndian<quint32>(sliceOf(bytes_, 4, 4).data()) == 1;
  if (isVersion1_) return;
  const std::string text = decodeText(isGlb ? std::string(splitGlb()) : std::exchange(bytes_, {}));
  if (text.find('{') != text.find_first_not_of(" \t\n"))
    throw GltfRefusal("it is not the kind of file that its name says");
  json_ = GltfJson::parse(text);
  // glTF 1 keeps its meshes in an object keyed by name, where glTF 2 has an array.
  isVersion1_ = json_.contains("meshes") && json_["meshes"].is_object();
}

/// Splits a GLB: stores its binary chunk in binaryChunk_, and returns its JSON chunk.
std::string_view GltfDocument::splitGlb() {
  constexpr std::size_t fileHeader = 12;
  constexpr std::size_t chunkHeader = 8;
  const auto chunkAt = [&](std::size_t offset) {
    return sliceOf(bytes_, offset + chunkHeader,
                   qFromLittleEndian<quint32>(sliceOf(bytes_, offset, chunkHeader).data()));
  };
  const std::string_view text = chunkAt(fileHeader);
  const std::size_t next = fileHeader + chunkHeader + text.size();
  // Chunks start at multiples of four bytes, though some exporters leave the padding out of the length, or out
  // altogether.
  for (const std::size_t start : {next, (next + 3) / 4 * 4}) {
    if (start + chunkHeader <= bytes_.size() && bytes_.compare(start + 4, 3, "BIN") == 0) binaryChunk_ = chunkAt(start);
  }
  return text;
}

std::string_view GltfDocument::buffer(std::size_t index) {
  if (const auto known = buffers_.find(index); known != buffers_.end()) return known->second;
  const GltfJson& entry = item("buffers", index);
  if (!entry.contains("uri")) return index == 0 ? binaryChunk_ : std::string_view();
  const auto& uri = entry["uri"].get_ref<const std::string&>();
  if (std::optional<std::string> data = dataOfUri(uri)) return buffers_[index] = std::move(*data);
  const std::string name = QByteArray::fromPercentEncoding(QByteArray::fromStdString(uri)).toStdString();
  const std::optional<std::string> path = locator_.locateOrBeside(uri);
  if (!path) throw GltfRefusal("it needs the file \"" + name + "\"; put that " + locator_.rightPlace());
  Result<std::string> bytes = readFile(locator_.record(uri, *path));
  if (!bytes) throw GltfRefusal("it needs the file \"" + name + "\", and " + bytes.error());
  return buffers_[index] = std::move(*bytes);
}

std::string_view GltfDocument::rangeOf(const GltfJson& range) {
  return sliceOf(buffer(range.at("buffer")), offsetOf(range), range.at("byteLength"));
}

std::string_view GltfDocument::view(std::size_t index) {
  const GltfJson& entry = item("bufferViews", index);
  const GltfJson& compression = memberAt(entry, "/extensions/EXT_meshopt_compression");
  if (compression.empty()) return rangeOf(entry);
  if (!decompressedViews_.contains(index))
    decompressedViews_[index] = decompressMeshopt(compression, rangeOf(compression));
  return decompressedViews_[index];
}

template <class Number>
std::vector<Number> GltfDocument::numbers(std::size_t accessor) {
  const GltfJson& entry = item("accessors", accessor);
  const auto componentOf = [](const GltfJson& owner) { return GltfComponent{owner.at("componentType").get<int>()}; };
  const std::size_t width = widthOf(entry);
  ElementLayout layout{componentOf(entry), entry.value("normalized", false), countOf(entry), width, offsetOf(entry), 0};
  std::vector<Number> values;
  if (entry.contains("bufferView")) {
    layout.stride = item("bufferViews", entry["bufferView"]).value("byteStride", std::size_t{0});
    values = readElements<Number>(view(entry["bufferView"]), layout);
  }
  values.resize(layout.count * width);
  if (!entry.contains("sparse")) return values;

  const GltfJson& sparse = entry["sparse"];
  const GltfJson& indices = sparse.at("indices");
  const GltfJson& changed = sparse.at("values");
  const std::vector<std::uint32_t> places = readElements<std::uint32_t>(
      view(indices.at("bufferView")), {componentOf(indices), false, countOf(sparse), 1, offsetOf(indices), 0});
  const std::vector<Number> replacements =
      readElements<Number>(view(changed.at("bufferView")),
                           {layout.component, layout.normalized, places.size(), width, offsetOf(changed), 0});
  for (std::size_t i = 0; i < places.size(); ++i) {
    requireSound(places[i] < layout.count, "a sparse accessor reaches past its end");
    std::copy_n(&replacements[i * width], width, &values[places[i] * width]);
  }
  return values;
}

template std::vector<float> GltfDocument::numbers(std::size_t);
template std::vector<std::uint16_t> GltfDocument::numbers(std::size_t);
template std::vector<std::uint32_t> GltfDocument::numbers(std::size_t);

}  // namespace grouser
