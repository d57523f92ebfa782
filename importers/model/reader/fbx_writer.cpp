#include "importers/model/reader/fbx_writer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <set>
#include <span>
#include <string>

namespace grouser {

std::string FbxWriter::quoted(std::string text) {
  std::ranges::replace(text, '"', '\'');
  std::erase(text, '\0');
  return '"' + text + '"';
}

int FbxWriter::openObject(const std::string& type, const std::string& name, const std::string& kind) {
  open(type + ": " + std::to_string(++lastId_) + ", " + quoted(name) + ", " + quoted(kind));
  return lastId_;
}

void FbxWriter::append(std::span<const double> numbers) {
  std::array<char, 32> digits{};
  for (const double& number : numbers) {
    if (&number != numbers.data()) text_ += ',';
    // Assimp cannot read an integer that has an exponent, or any number longer than about 20 characters.
    const bool whole = std::abs(number) < 1e18 && number == std::floor(number);
    char* const last = digits.data() + digits.size();
    text_.append(digits.data(), whole ? std::to_chars(digits.data(), last, static_cast<std::int64_t>(number)).ptr
                                      : std::to_chars(digits.data(), last, static_cast<float>(number)).ptr);
  }
}

void FbxWriter::array(const std::string& name, std::span<const double> numbers) {
  if (numbers.empty()) return;
  text_ += name + ": *" + std::to_string(numbers.size()) + " {\na: ";
  append(numbers);
  text_ += "\n}\n";
}

// An FBX 7 property has an extra label field after its type, which is left empty.
void FbxWriter::copyProperty(const FbxRecord& property) {
  const std::string type = property.text(1);
  const bool isText = type == "KString";
  const bool isTriple = property.numbers.size() == 3;
  if (!isText && !isTriple && property.numbers.size() != 1) return;
  const bool isWhole = type == "enum" || type == "int" || type == "bool" || type == "KTime";
  text_ += "P: " + quoted(property.text()) + ", " +
           quoted(isTriple            ? "Vector3D"
                  : isText || isWhole ? type
                                      : "double") +
           R"(, "", "", )";
  isText ? void(text_ += quoted(property.text(3))) : append(property.numbers);
  text_ += '\n';
}

void FbxWriter::copy(const FbxRecord& record) {
  static const std::set<std::string> arrays{
      "Vertices", "PolygonVertexIndex", "Normals",      "NormalsIndex", "UV", "UVIndex", "Indexes",
      "Weights",  "Transform",          "TransformLink"};
  if (record.name.empty()) return;
  if (record.name == "Property") return copyProperty(record);
  if (arrays.contains(record.name)) return array(record.name, record.numbers);
  const bool isTable = record.name == "Properties60";
  if (!isTable && record.texts.empty() && record.numbers.empty()) return;
  text_ += isTable ? "Properties70: " : record.name + ": ";
  for (const std::string& text : record.texts) text_ += (&text == record.texts.data() ? "" : ",") + quoted(text);
  if (record.texts.empty()) append(record.numbers);
  if (!isTable && record.children.empty()) return line("");
  open("");
  for (const FbxRecord& child : record.children) copy(child);
  close();
}

void FbxWriter::connect(int child, int parent, const std::string& property) {
  connections_ += (property.empty() ? R"(C: "OO",)" : R"(C: "OP",)") + std::to_string(child) + ',' +
                  std::to_string(parent) + (property.empty() ? "" : ',' + quoted(property)) + '\n';
}

}  // namespace grouser
