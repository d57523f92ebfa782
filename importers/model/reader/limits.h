#pragma once

#include "simcore/core/result.h"

struct aiScene;

namespace grouser {

/// From now on this process ends, saying why, when it needs more.
void limitMemory(double megabytes);

/// Each instance of a mesh counts.
Result<> checkSceneSize(const aiScene& scene);

}  // namespace grouser
