#include "tests/support/model_makers.h"

#include <archive.h>
#include <archive_entry.h>

namespace grouser {

GltfMaker::GltfMaker() {
  json = Json::parse(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
      "nodes": [{"name": "Wall", "mesh": 0}], "meshes": [{"primitives": [{"material": 0}]}],
      "materials": [{"name": "Skin", "pbrMetallicRoughness": {"metallicFactor": 0}}]})");
  attribute("POSITION") = addFloats({-2, 0, 0, 2, 0, 0, 2, 4, 0, -2, 4, 0}, "VEC3", 4);
  attribute("TEXCOORD_0") = addFloats({0, 1, 1, 1, 1, 0, 0, 0}, "VEC2", 4);
  primitive()["indices"] = addAccessor(rawBytes<std::uint8_t>({0, 1, 2, 0, 2, 3}), UnsignedByte, "SCALAR", 6);
}

std::size_t GltfMaker::addView(const std::string& bytes, const Json& fields) {
  json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
  json["bufferViews"].back().update(fields);
  buffer += bytes;
  buffer.resize((buffer.size() + 3) / 4 * 4);
  json["buffers"][0]["byteLength"] = buffer.size();
  return json["bufferViews"].size() - 1;
}

std::size_t GltfMaker::addAccessor(const std::string& bytes, Component component, const std::string& type,
                                   std::size_t count, const Json& fields) {
  Json accessor{{"componentType", component}, {"type", type}, {"count", count}};
  if (!bytes.empty()) accessor["bufferView"] = addView(bytes);
  accessor.update(fields);
  json["accessors"].push_back(accessor);
  return json["accessors"].size() - 1;
}

std::size_t GltfMaker::addFloats(const std::vector<float>& numbers, const std::string& type, std::size_t count) {
  return addAccessor(rawBytes(numbers), Float, type, count);
}

std::size_t GltfMaker::addTexture(const Pixels& pixels, const Json& sampler) {
  const std::size_t view = addView(encodePng(pixels));
  const std::size_t index = json["images"].size();
  json["images"].push_back({{"bufferView", view}, {"mimeType", "image/png"}});
  json["samplers"].push_back(sampler);
  json["textures"].push_back({{"source", index}, {"sampler", index}});
  return index;
}

std::string GltfMaker::glb() const {
  std::string text = json.dump();
  text.resize((text.size() + 3) / 4 * 4, ' ');
  const auto word = [](std::size_t number) { return rawBytes<std::uint32_t>({static_cast<std::uint32_t>(number)}); };
  return "glTF" + word(2) + word(28 + text.size() + buffer.size()) + word(text.size()) + "JSON" + text +
         word(buffer.size()) + std::string("BIN\0", 4) + buffer;
}

std::string zipOf(const std::vector<std::pair<std::string, std::string>>& entries) {
  std::string bytes;
  archive* zip = archive_write_new();
  archive_write_set_format_zip(zip);
  archive_write_set_bytes_in_last_block(zip, 1);
  const auto append = [](archive*, void* text, const void* data, std::size_t size) -> la_ssize_t {
    static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
    return static_cast<la_ssize_t>(size);
  };
  archive_write_open(zip, &bytes, nullptr, append, nullptr);
  for (const auto& [name, content] : entries) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_write_header(zip, entry);
    archive_write_data(zip, content.data(), content.size());
    archive_entry_free(entry);
  }
  archive_write_free(zip);
  return bytes;
}

std::string pngOf(std::uint8_t red, std::uint8_t green, std::uint8_t blue) {
  return encodePng({1, 1, {red, green, blue, 255}});
}

}  // namespace grouser
