// The sample "trailer": an articulated lorry on open, level ground.
#pragma once

#include "importers/project/project.h"

namespace grouser {

Result<Project> makeTrailerSample();

}  // namespace grouser
