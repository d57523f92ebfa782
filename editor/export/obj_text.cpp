#include "editor/export/obj_text.h"

#include <cstddef>
#include <string>
#include <string_view>

#include "simcore/base/text.h"

namespace grouser {

namespace {

/// A name runs to the end of its line, and a backslash there would join the next.
std::string objName(std::string name) {
  std::ranges::replace_if(
      name, [](unsigned char letter) { return letter <= ' ' || letter == '\\' || letter == '#'; }, '_');
  return name.empty() ? "unnamed" : name;
}

void addNumbers(std::string& text, std::string_view head, std::initializer_list<double> numbers) {
  text += head;
  for (const double number : numbers) text += ' ' + formatNumber(number, 7);
  text += '\n';
}

}  // namespace

std::string objText(const Model& model) {
  std::string text = "# Metres, +Y up\n";
  std::size_t first = 1;
  for (const Mesh& mesh : model.meshes) {
    text +=
        "o " + objName(model.nodes[mesh.node].path) + "\nusemtl " + objName(model.materials[mesh.material].name) + '\n';
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
      const Vec3 point = mesh.restPosition(i);
      const Vec3 normal = mesh.restNormal(i);
      addNumbers(text, "v", {point.x, point.y, point.z});
      addNumbers(text, "vt", {mesh.vertices[i].uv.x, 1.0 - mesh.vertices[i].uv.y});
      addNumbers(text, "vn", {normal.x, normal.y, normal.z});
    }
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
      const std::string index = std::to_string(first + mesh.indices[i]);
      text += (i % 3 == 0 ? "f " : "") + joined({index, index, index}, "/") + (i % 3 == 2 ? '\n' : ' ');
    }
    first += mesh.vertices.size();
  }
  return text;
}

}  // namespace grouser
