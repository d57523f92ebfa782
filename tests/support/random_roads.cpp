#include "tests/support/random_roads.h"

namespace grouser {

Stage randomRoads(std::uint64_t seed) {
  Random random(seed);
  Stage stage;
  stage.shapeGround(720, 4, [](double x, double z) { return 4 * std::sin(x / 61) * std::cos(z / 47); });
  stage.addAsset(standInCar());
  if (seed % 2 == 0) stage.addAsset(standInBus());
  const auto toward = [](double heading) { return Vec2(std::sin(heading), std::cos(heading)); };
  std::vector<std::vector<Vec2>> roads;
  const auto add = [&](const std::vector<Vec2>& points) {
    RoadSettings road{{}, random.uniform() < 0.7, random.uniform() < 0.25 ? 2 : 1};
    road.curved = random.uniform() < 0.5;
    roads.push_back(points);
    stage.addRoad(points, road, "Road " + std::to_string(roads.size()));
  };
  for (int i = 0; i < 4; ++i) {
    double heading = random.uniform(-pi, pi);
    const double z = random.uniform(-100, 100), x = random.uniform(-100, 100);
    std::vector<Vec2> points{Vec2(x, z) - toward(heading) * 120.0};
    for (int k = 0; k < 3; ++k, heading += random.uniform(-0.7, 0.7))
      points.push_back(points.back() + toward(heading) * random.uniform(50, 95));
    add(points);
  }
  const auto headingOfRoad = [&](int road) {
    return std::atan2(roads[road][2].x - roads[road][1].x, roads[road][2].y - roads[road][1].y);
  };
  const Vec2 shallow = 160.0 * toward(headingOfRoad(0) + glm::radians(random.uniform(2, 20)));
  const Vec2 meeting = (roads[0][1] + roads[0][2]) / 2.0;
  add({meeting - shallow, random.uniform() < 0.5 ? meeting : meeting + shallow});
  const double apart = random.uniform(20, 40);
  for (const double along : {5.0, 5 + apart}) {
    const Vec2 middle = roads[1][1] + along * toward(headingOfRoad(1));
    const Vec2 half = 90.0 * toward(headingOfRoad(1) + glm::radians(random.uniform(60, 120)));
    add({middle - half, middle + half});
  }
  for (const Junction& junction : compileRoadNetwork(stage.level).junctions) {
    if (junction.isCrossing())
      stage.addJunction({junction.centre.x, junction.centre.z}, static_cast<JunctionKind>(random.next() % 5));
  }
  stage.set(seed % 3 == 0 ? "traffic.side=left" : "traffic.side=right");
  stage.set("traffic.cars=20");
  return stage;
}

}  // namespace grouser
