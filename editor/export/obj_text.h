// Writes meshes as Wavefront OBJ text.
#pragma once

#include <string>

#include "editor/export/material_names.h"
#include "simcore/level/geometry/model.h"

namespace grouser {

/// Makes the text of an OBJ a mesh at a time, so that a large one need not be held whole.
class ObjWriter {
 public:
  /// Readers expect a colour on every vertex or on none.
  explicit ObjWriter(bool withColours) : withColours_(withColours) {}

  /// Returns the text of a mesh in its default pose. Consecutive meshes with the same name form one object.
  std::string textOf(const Mesh& mesh, const std::string& name, const Material& material);

 private:
  bool withColours_;
  std::size_t nextVertex_ = 1;
  std::string lastName_;
  MaterialNames materialNames_;
};

/// Every mesh in its default pose, in the imported frame, with its normals, its UVs, any vertex colours and its
/// material's name.
std::string objText(const Model& model);

}  // namespace grouser
