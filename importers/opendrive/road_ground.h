// Makes up the ground under roads that come with heights but with no terrain.
#pragma once

#include <span>

#include "importers/maps/heightmap_file.h"

namespace grouser {

/// A heightmap in metres, `size` across and centred on the origin. It passes through the points of the roads, except
/// for those that are high above another, and is smooth between them.
Heightmap groundUnder(std::span<const Vec3> points, const Vec2& size);

}  // namespace grouser
