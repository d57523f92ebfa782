// Makes the coarser levels of detail of a mesh.
#pragma once

#include "simcore/geometry/model.h"

namespace grouser {

/// The mesh with as few triangles as keep its default pose within about `error` of where it was.
Mesh simplified(const Mesh& mesh, double error);

}  // namespace grouser
