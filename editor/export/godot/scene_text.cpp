#include "editor/export/godot/scene_text.h"

#include <QByteArray>

#include "importers/files/files.h"
#include "simcore/core/text.h"

namespace grouser::tscn {
namespace {

std::string linesOf(const Properties& properties) {
  std::string lines;
  for (const auto& [key, value] : properties) lines.append(key).append(" = ").append(value).append("\n");
  return lines;
}

/// Godot keeps these characters for its node paths.
std::string nodeNameFrom(std::string name) {
  const auto isForbidden = [](unsigned char letter) {
    return letter < ' ' || std::string_view(".:@/\"%").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  std::ranges::replace_if(name, isForbidden, '_');
  return name.empty() ? "Unnamed" : name;
}

}  // namespace

std::string text(std::string_view words) {
  return '"' + toQt(words).replace('\\', "\\\\").replace('"', "\\\"").toStdString() + '"';
}

/// Godot takes a number without a point for an integer, and then saves it again in every scene that inherits ours.
std::string number(double value) {
  const std::string digits = formatNumber(value, 8);
  return digits.find('.') == std::string::npos ? digits + ".0" : digits;
}

std::string call(const std::string& type, const std::vector<std::string>& arguments) {
  return type + '(' + joined(arguments, ", ") + ')';
}

std::string colour(const Vec3& srgb) { return call("Color", {number(srgb.r), number(srgb.g), number(srgb.b), "1"}); }

std::string transform(const Transform& given) {
  const Mat4 matrix = given.matrix();
  // The basis goes row by row, and then the origin.
  std::vector<std::string> numbers(12);
  for (int i = 0; i < 12; ++i) numbers[i] = number(i < 9 ? matrix[i % 3][i / 3] : given.position[i - 9]);
  return call("Transform3D", numbers);
}

std::string SceneText::file(const std::string& type, const std::string& path) {
  const auto [entry, isNew] = fileIds_.try_emplace(path, text(std::to_string(fileIds_.size() + 1)));
  if (isNew)
    files_ += "[ext_resource type=" + text(type) + " path=" + text("res://" + path) + " id=" + entry->second + "]\n";
  return call("ExtResource", {entry->second});
}

std::string SceneText::resource(const std::string& type, const Properties& properties) {
  const std::string id = text(std::to_string(++resourceCount_));
  resources_ += "\n[sub_resource type=" + text(type) + " id=" + id + "]\n" + linesOf(properties);
  return call("SubResource", {id});
}

std::string SceneText::add(const Node& node) {
  const std::string wanted = nodeNameFrom(node.name);
  std::string name = wanted;
  while (nameUses_.contains(name)) name = wanted + ' ' + std::to_string(++nameUses_[wanted]);
  const bool isRoot = nodes_.empty();
  if (!isRoot) nameUses_[name] = 1;

  Properties properties = node.properties;
  std::vector<std::string> referring;
  for (const auto& [key, sibling] : node.references) {
    referring.push_back(text(key));
    properties.emplace_back(key, call("NodePath", {text("../" + sibling)}));
  }
  nodes_ += "\n[node name=" + text(name);
  if (!node.type.empty()) nodes_ += " type=" + text(node.type);
  if (!isRoot) nodes_ += " parent=\".\"";
  if (!referring.empty()) nodes_ += " node_paths=" + call("PackedStringArray", referring);
  if (node.type.empty()) nodes_ += " instance=" + file("PackedScene", node.instance);
  nodes_ += "]\n" + linesOf(properties);
  return name;
}

std::string SceneText::finish() const { return "[gd_scene format=3]\n\n" + files_ + resources_ + nodes_; }

std::string bakedResource(std::string_view bytes) {
  return "[gd_resource type=\"Resource\" script_class=\"GrouserBaked\" format=3]\n\n"
         "[ext_resource type=\"Script\" path=\"res://addons/grouser/baked.gd\" id=\"1\"]\n\n"
         "[resource]\nscript = ExtResource(\"1\")\nbase64 = \"" +
         QByteArray::fromRawData(bytes.data(), std::ssize(bytes)).toBase64().toStdString() + "\"\n";
}

}  // namespace grouser::tscn
