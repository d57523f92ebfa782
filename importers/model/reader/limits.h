// Limits on the reader process's memory and on the size of a model.
#pragma once

#include "simcore/core/result.h"

struct aiScene;

namespace grouser {

/// Makes this process print an error and exit if it ever needs more than `megabytes` of memory.
void limitMemory(double megabytes);

/// Refuses a scene with too many bones, nodes or triangles. Each instance of a mesh counts separately.
Result<> checkSceneSize(const aiScene& scene);

}  // namespace grouser
