// Converts between places on the Earth, the coordinates of georeferenced files, and a level's metres.
#pragma once

#include <memory>
#include <string>

#include "simcore/core/math.h"
#include "simcore/core/result.h"
#include "simcore/level/level_settings.h"

namespace grouser {

/// Degrees on WGS 84.
struct LatLon {
  double latitude = 0;
  double longitude = 0;
};

/// The local tangent plane at a level's origin. With a bearing of zero, east is +X and north is -Z.
class TangentPlane {
 public:
  /// `bearing` is the compass direction of -Z, in degrees clockwise from north.
  explicit TangentPlane(const LatLon& origin, double bearing = 0);
  explicit TangentPlane(const GeoLocation& location);

  Vec3 project(const LatLon& place) const;
  LatLon unproject(const Vec3& point) const;

 private:
  Vec3 origin_, up_, xAxis_, zAxis_;  ///< In Earth-centred, Earth-fixed (ECEF) coordinates.
};

/// A coordinate reference system, such as a UTM zone. Its coordinates are always easting first, then northing.
class CoordinateSystem {
 public:
  /// From an EPSG code such as "EPSG:32632", from WKT as in a .prj file, or from a PROJ string.
  static Result<CoordinateSystem> named(const std::string& definition);

  /// Whether its coordinates are longitude and latitude.
  bool isGeographic() const;
  /// Both conversions return infinities for a place that the system does not cover.
  LatLon toLatLon(const Vec2& coordinates) const;
  Vec2 fromLatLon(const LatLon& place) const;

 private:
  struct Transformation;
  std::shared_ptr<Transformation> toWgs84_;
};

}  // namespace grouser
