#include "editor/export/obj_text.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "editor/export/material_names.h"
#include "simcore/core/text.h"

namespace grouser {

namespace {

/// Replaces the characters that would break an OBJ name: white space, '#' (a comment) and a backslash (which continues
/// the line).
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

std::string ObjWriter::textOf(const Mesh& mesh, const std::string& name, const Material& material) {
  std::string text = nextVertex_ == 1 ? "# Metres, +Y up\n" : "";
  if (std::exchange(lastName_, objName(name)) != objName(name)) text += "o " + lastName_ + '\n';
  text += "usemtl " + materialNames_.nameOf(material, objName(material.name)) + '\n';
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    const Vec3 point = mesh.restPosition(i);
    const Vec3 normal = mesh.restNormal(i);
    if (withColours_) {
      // In an OBJ the vertex colour replaces the material's colour, so write their product.
      const Vec3 colour = Vec3(mesh.vertices[i].colour) / 255.0 * Vec3(material.colour.vector());
      addNumbers(text, "v", {point.x, point.y, point.z, colour.r, colour.g, colour.b});
    } else {
      addNumbers(text, "v", {point.x, point.y, point.z});
    }
    addNumbers(text, "vt", {mesh.vertices[i].uv.x, 1.0 - mesh.vertices[i].uv.y});
    addNumbers(text, "vn", {normal.x, normal.y, normal.z});
  }
  for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
    const std::string index = std::to_string(nextVertex_ + mesh.indices[i]);
    text.append(i % 3 == 0 ? "f " : "").append(index).append(1, '/').append(index).append(1, '/').append(index);
    text += i % 3 == 2 ? '\n' : ' ';
  }
  nextVertex_ += mesh.vertices.size();
  return text;
}

std::string objText(const Model& model) {
  ObjWriter writer(std::ranges::any_of(model.meshes, &Mesh::hasVertexColours));
  std::string text;
  for (const Mesh& mesh : model.meshes)
    text += writer.textOf(mesh, model.nodes[mesh.node].path, model.materials[mesh.material]);
  return text;
}

}  // namespace grouser
