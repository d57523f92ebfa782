// Changes to a model that an artist or an exporter might make.
#pragma once

#include <functional>

#include "simcore/level/geometry/model.h"

namespace grouser {

Model transformed(Model model, const Mat4& by);
/// With names that say nothing.
Model renamed(Model model);
/// With all its meshes on one node, and no bones.
Model merged(Model model);
/// With each rigid mesh cut into a node for its triangles at +X and one for the rest.
Model halved(const Model& model);
/// Without the nodes whose names `isDropped` accepts.
Model without(Model model, const std::function<bool(const std::string&)>& isDropped);
/// Adds the nodes of `part`, or those that `isTaken` accepts, moved by `by`.
void addModel(Model& model, const Model& part, const Mat4& by,
              const std::function<bool(const std::string&)>& isTaken = {});

}  // namespace grouser
