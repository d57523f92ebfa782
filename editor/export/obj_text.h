#pragma once

#include <string>

#include "simcore/geometry/model.h"

namespace grouser {

/// Every mesh in its default pose, in the imported frame, with its normals, its UVs, any vertex colours and its
/// material's name.
std::string objText(const Model& model);

}  // namespace grouser
