// Converts between places on the Earth and a level's metres, and through PROJ to the coordinates of files.
#include "importers/maps/geodesy.h"

#include <algorithm>
#include <cassert>
#include <cmath>

#include <proj.h>

namespace grouser {
namespace {

// The WGS 84 ellipsoid.
constexpr double equatorialRadius = 6378137;
constexpr double eccentricitySquared = 0.00669437999014;

Vec3 zenithAt(const LatLon& place) {
  const double latitude = glm::radians(place.latitude), longitude = glm::radians(place.longitude);
  return {std::cos(latitude) * std::cos(longitude), std::cos(latitude) * std::sin(longitude), std::sin(latitude)};
}

/// Earth-centred, Earth-fixed (ECEF) coordinates in metres, with Z through the north pole.
Vec3 earthPoint(const LatLon& place) {
  const Vec3 up = zenithAt(place);
  return up * Vec3(1, 1, 1 - eccentricitySquared) *
         (equatorialRadius / std::sqrt(1 - eccentricitySquared * up.z * up.z));
}

}  // namespace

TangentPlane::TangentPlane(const LatLon& origin, double bearing) : origin_(earthPoint(origin)), up_(zenithAt(origin)) {
  const Vec3 east(-std::sin(glm::radians(origin.longitude)), std::cos(glm::radians(origin.longitude)), 0);
  xAxis_ = glm::angleAxis(-glm::radians(bearing), up_) * east;
  zAxis_ = glm::cross(xAxis_, up_);
}

TangentPlane::TangentPlane(const GeoLocation& location)
    : TangentPlane(LatLon{location.latitude.value_or(0), location.longitude.value_or(0)}, location.bearing) {
  assert(location.isKnown());
}

Vec3 TangentPlane::project(const LatLon& place) const {
  // Distances are clamped to this many metres, or the far side of the Earth would project back near the origin.
  constexpr double horizon = 1e6;
  const Vec3 offset = earthPoint(place) - origin_;
  const Vec3 point(glm::dot(offset, xAxis_), 0, glm::dot(offset, zAxis_));
  return glm::length(offset) > horizon ? unitOr(point, forward) * horizon : point;
}

// Drops the point along the plane's normal onto the ellipsoid. Stretching Z turns the ellipsoid into a sphere, so this
// is a ray-sphere intersection.
LatLon TangentPlane::unproject(const Vec3& point) const {
  const Vec3 stretch(1, 1, 1 / std::sqrt(1 - eccentricitySquared));
  const Vec3 above = origin_ + xAxis_ * point.x + zAxis_ * point.z;
  const Vec3 from = above * stretch, along = up_ * stretch;
  const double a = glm::dot(along, along), b = glm::dot(from, along);
  const double c = glm::dot(from, from) - equatorialRadius * equatorialRadius;
  const Vec3 ground = above - up_ * ((b - std::sqrt(std::max(b * b - a * c, 0.0))) / a);
  return {glm::degrees(std::atan2(ground.z, (1 - eccentricitySquared) * std::hypot(ground.x, ground.y))),
          glm::degrees(std::atan2(ground.y, ground.x))};
}

struct CoordinateSystem::Transformation {
  using Operation = std::unique_ptr<PJ, decltype(&proj_destroy)>;

  std::unique_ptr<PJ_CONTEXT, decltype(&proj_context_destroy)> context{proj_context_create(), proj_context_destroy};
  Operation operation{nullptr, proj_destroy};
};

Result<CoordinateSystem> CoordinateSystem::named(const std::string& definition) {
  CoordinateSystem system;
  system.toWgs84_ = std::make_shared<Transformation>();
  PJ_CONTEXT* context = system.toWgs84_->context.get();
  proj_log_level(context, PJ_LOG_NONE);
  proj_context_set_enable_network(context, 0);
  const Transformation::Operation inOwnAxisOrder(
      proj_create_crs_to_crs(context, definition.c_str(), "EPSG:4326", nullptr), proj_destroy);
  if (inOwnAxisOrder) system.toWgs84_->operation.reset(proj_normalize_for_visualization(context, inOwnAxisOrder.get()));
  if (!system.toWgs84_->operation) return failure("its coordinate system is not known");
  return system;
}

bool CoordinateSystem::isGeographic() const {
  const Transformation::Operation source(proj_get_source_crs(toWgs84_->context.get(), toWgs84_->operation.get()),
                                         proj_destroy);
  const PJ_TYPE type = source ? proj_get_type(source.get()) : PJ_TYPE_UNKNOWN;
  return type == PJ_TYPE_GEOGRAPHIC_2D_CRS || type == PJ_TYPE_GEOGRAPHIC_3D_CRS;
}

LatLon CoordinateSystem::toLatLon(const Vec2& coordinates) const {
  const PJ_XY place =
      proj_trans(toWgs84_->operation.get(), PJ_FWD, proj_coord(coordinates.x, coordinates.y, 0, HUGE_VAL)).xy;
  return {place.y, place.x};
}

Vec2 CoordinateSystem::fromLatLon(const LatLon& place) const {
  const PJ_XY coordinates =
      proj_trans(toWgs84_->operation.get(), PJ_INV, proj_coord(place.longitude, place.latitude, 0, HUGE_VAL)).xy;
  return {coordinates.x, coordinates.y};
}

}  // namespace grouser
