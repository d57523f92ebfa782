// Builds the sample project that shows guided missiles.
#pragma once

#include "importers/project/project.h"

namespace grouser {

/// A red block that missiles seek, standing at a point.
Entity makeTarget(const std::string& name, const Vec3& position);

/// A launcher with default settings, and one still target that is never destroyed.
Result<Project> makeMissiles();

}  // namespace grouser
