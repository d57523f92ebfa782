#include "importers/project/traffic_samples.h"

#include "importers/project/sample_builder.h"

namespace grouser {

Result<Project> makeRing() {
  constexpr int waypoints = 24;
  SampleBuilder sample;
  if (auto done = sample.addAssets({"van"}); !done) return failure(done.error());
  RoadSettings road;
  road.twoWay = false;
  road.closed = true;
  std::vector<Vec3> points(waypoints);
  for (int i = 0; i < waypoints; ++i) points[i] = headingRotation(2 * pi * i / waypoints) * forward * (1000 / (2 * pi));
  sample.addRoad("Ring", road, points);
  sample.setTraffic(40, {{"van", 1}});
  // The Intelligent Driver Model has a known equilibrium only for drivers that are all alike.
  sample.edit().editSettings([](LevelSettings& settings) { settings.traffic.variety = 0; });
  return sample.finish();
}

Result<Project> makeCrossing() {
  SampleBuilder sample;
  if (auto done = sample.addAssets({"car", "van", "bus", "lorry", "house", "tree"}); !done)
    return failure(done.error());
  RoadSettings street;
  street.curved = false;
  RoadSettings ring = street;
  ring.closed = true;
  RoadSettings avenue = street;
  avenue.lanes = 2;
  ring.priority = 1;
  sample.addRoad("Ring road", ring, {{-180, 0, -100}, {180, 0, -100}, {180, 0, 100}, {-180, 0, 100}});
  sample.addRoad("High street", street, {{-180, 0, 0}, {180, 0, 0}});
  sample.addRoad("Mill lane", street, {{-90, 0, -100}, {-90, 0, 100}});
  sample.addRoad("Avenue", avenue, {{0, 0, -100}, {0, 0, 100}});
  sample.addRoad("Park road", street, {{90, 0, -100}, {90, 0, 100}});
  sample.addJunction("Stop", JunctionKind::Stop, -90, 0);
  sample.addJunction("Lights", JunctionKind::Lights, 0, 0);
  sample.addJunction("Roundabout", JunctionKind::Roundabout, 90, 0);
  std::vector<Vec3> plots;
  for (const double x : {-150, -132, -114, -62, -44, -26, 26, 44, 134, 152})
    plots.insert(plots.end(), {{x, -15, 0}, {x, 15, 180}});
  sample.addHouses(plots);
  sample.addTrees(50, {{-170, 0, -90}, {170, 0, 90}}, [](const Vec3& point) { return std::abs(point.z) > 26; });
  sample.setTraffic(60, {{"car", 44}, {"van", 14}, {"lorry", 1}, {"bus", 1}});
  return sample.finish();
}

}  // namespace grouser
