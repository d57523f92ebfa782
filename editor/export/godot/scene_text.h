// Writes Godot's text formats for scenes (.tscn) and resources (.tres).
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "simcore/core/math.h"

namespace grouser::tscn {

/// Each value is already Godot's text for it.
using Properties = std::vector<std::pair<std::string, std::string>>;

std::string text(std::string_view words);
std::string number(double value);
std::string colour(const Vec3& srgb);
std::string transform(const Transform& given);
/// Such as `PackedFloat32Array(1, 2)`.
std::string call(const std::string& type, const std::vector<std::string>& arguments);

struct Node {
  std::string name;
  std::string type;      ///< Empty for an instance of another scene.
  std::string instance;  ///< That scene's path.
  Properties properties;
  Properties references;  ///< Properties that refer to other children of the root, by their names.
};

/// A root with one level of children.
class SceneText {
 public:
  /// Returns the text by which a property refers to a file of the project.
  std::string file(const std::string& type, const std::string& path);
  std::string script(const std::string& name) { return file("Script", "addons/grouser/" + name + ".gd"); }
  /// Returns the text by which a property refers to the new resource.
  std::string resource(const std::string& type, const Properties& properties);
  /// The first node is the root. Returns the name, which is changed if Godot forbids it or a sibling has it.
  std::string add(const Node& node);

  std::string finish() const;

 private:
  std::map<std::string, std::string> fileIds_;
  std::map<std::string, int> nameUses_;
  int resourceCount_ = 0;
  std::string files_;
  std::string resources_;
  std::string nodes_;
};

/// A GrouserBaked resource.
std::string bakedResource(std::string_view bytes);

}  // namespace grouser::tscn
