// Cuts plane polygons into triangles, by GEOS's constrained Delaunay triangulation.
#include "simcore/level/buildings/triangulation.h"

#include <memory>

#include <geos_c.h>

namespace grouser {

std::vector<std::array<Vec2, 3>> triangulatePolygon(const std::vector<std::vector<Vec2>>& rings) {
  if (rings.empty() || rings[0].size() < 3) return {};
  static thread_local const std::unique_ptr<GEOSContextHandle_HS, decltype(&GEOS_finish_r)> context(GEOS_init_r(),
                                                                                                    GEOS_finish_r);
  GEOSContextHandle_t geos = context.get();
  const auto destroy = [geos](GEOSGeometry* geometry) { GEOSGeom_destroy_r(geos, geometry); };
  using Geometry = std::unique_ptr<GEOSGeometry, decltype(destroy)>;

  std::vector<GEOSGeometry*> closed;  // The polygon takes ownership of these rings.
  for (const std::vector<Vec2>& ring : rings) {
    const auto count = static_cast<unsigned>(ring.size());
    if (count < 3) continue;
    GEOSCoordSequence* corners = GEOSCoordSeq_create_r(geos, count + 1, 2);
    for (unsigned i = 0; i <= count; ++i) GEOSCoordSeq_setXY_r(geos, corners, i, ring[i % count].x, ring[i % count].y);
    closed.push_back(GEOSGeom_createLinearRing_r(geos, corners));
  }
  const Geometry polygon(
      GEOSGeom_createPolygon_r(geos, closed[0], closed.data() + 1, static_cast<unsigned>(closed.size()) - 1), destroy);
  // GEOS gives null for a shape that it cannot handle, which then has no triangles.
  const Geometry valid(polygon ? GEOSMakeValid_r(geos, polygon.get()) : nullptr, destroy);
  const Geometry pieces(valid ? GEOSConstrainedDelaunayTriangulation_r(geos, valid.get()) : nullptr, destroy);

  std::vector<std::array<Vec2, 3>> triangles(pieces ? GEOSGetNumGeometries_r(geos, pieces.get()) : 0);
  for (int i = 0; i < std::ssize(triangles); ++i) {
    const GEOSCoordSequence* corners =
        GEOSGeom_getCoordSeq_r(geos, GEOSGetExteriorRing_r(geos, GEOSGetGeometryN_r(geos, pieces.get(), i)));
    for (unsigned k = 0; k < 3; ++k) GEOSCoordSeq_getXY_r(geos, corners, k, &triangles[i][k].x, &triangles[i][k].y);
  }
  return triangles;
}

}  // namespace grouser
