#include "importers/project/templates.h"

#include <glm/gtc/noise.hpp>

#include "importers/project/sample_builder.h"

namespace grouser {

Result<Project> makeHills() {
  Project project = emptyProject();
  EditBuilder edit(project.level, "Hills");
  edit.put(Terrain::generate(
      {{}, {-256, 0, -256}, 2, 256, 256, project.level.terrain()->layout().materials}, [](double x, double z) {
        const Vec2 place(x, z);
        const double hills = 14 + 22 * glm::perlin(place / 140.0 + 3.3) + 6 * glm::perlin(place / 47.0);
        return TerrainSample{hills * glm::smoothstep(35.0, 170.0, glm::length(place))};
      }));
  project.level.apply(edit.finish());
  return project;
}

Result<Project> makeCircuit() {
  SampleBuilder sample;
  if (auto done = sample.addAssets({"car", "van", "tank"}); !done) return failure(done.error());
  RoadSettings road;
  road.closed = true;
  sample.addRoad("Circuit", road,
                 {{-70, 0, 20}, {0, 0, 25}, {70, 0, 20}, {95, 0, 70}, {50, 0, 120}, {-50, 0, 120}, {-95, 0, 70}});
  sample.setTraffic(10, {{"car", 3}, {"van", 1}});
  const Id tank = sample.edit().put(entityFor(sample.edit(), sample.files(), sample.asset("tank"), Vec3(0)));
  sample.edit().editSettings([&](LevelSettings& settings) { settings.player = tank; });
  return sample.finish();
}

}  // namespace grouser
