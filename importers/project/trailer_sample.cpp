#include "importers/project/trailer_sample.h"

#include "importers/project/sample_builder.h"
#include "simcore/level/car_settings.h"
#include "simcore/sim/controllers/vehicles/sized_vehicle.h"
#include "simcore/sim/hitch_placement.h"

namespace grouser {

Result<Project> makeTrailerSample() {
  SampleBuilder sample;
  if (auto done = sample.addAssets({"tractor_unit", "semi_trailer"}); !done) return failure(done.error());
  EditBuilder& edit = sample.edit();
  edit.put(std::make_shared<const Terrain>(TerrainLayout{{}, {-2048, 0, -2048}, 8, 512, 512, {asphalt, soil}}));

  Entity lorry = entityFor(edit, sample.files(), sample.asset("tractor_unit"), Vec3(0));
  lorry.name = "Lorry";
  // A lorry's automatic engine is for its own mass alone.
  auto& car = lorry.edit<CarSettings>();
  car.power = 260'000;
  car.motorTorque = 32'000;
  const Id lorryId = edit.put(lorry);
  edit.editSettings([&](LevelSettings& settings) { settings.player = lorryId; });

  Entity trailer = entityFor(edit, sample.files(), sample.asset("semi_trailer"), Vec3(0));
  trailer.name = "Trailer";
  trailer.edit<TrailerSettings>().hitch.towedBy = lorryId;
  const Id trailerId = edit.put(trailer);

  Project project = sample.finish();
  const ModelLibrary models = project.models();
  const auto specOf = [&](const Entity& entity) {
    return sizeVehicle(entity, models.appearance(project.level, entity)).value().spec;
  };
  EditBuilder placing(project.level, "Sample");
  placing.editEntity(trailerId, [&](Entity& entity) {
    entity.position = rounded(poseOnHitch(specOf(lorry), {}, specOf(trailer), {}).position);
  });
  project.level.apply(placing.finish());
  return project;
}

}  // namespace grouser
