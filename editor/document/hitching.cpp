#include "editor/document/hitching.h"

#include <map>
#include <set>

#include "simcore/level/vehicle_settings.h"
#include "simcore/sim/controllers/vehicles/sized_vehicle.h"
#include "simcore/sim/hitch_placement.h"

namespace grouser {
namespace {

std::optional<SizedVehicle> vehicleIn(const Document& document, Id id) {
  const Entity* entity = document.level().entity(id);
  return entity && hitchOf(*entity) ? sizeVehicle(*entity, document.models().appearance(document.level(), *entity))
                                    : std::nullopt;
}

/// Each tower's trailer.
std::map<Id, Id> trailersIn(const Level& level) {
  std::map<Id, Id> trailers;
  for (const auto& [id, entity] : level.entities()) {
    if (hitchOf(*entity) && hitchOf(*entity)->towedBy) trailers.try_emplace(hitchOf(*entity)->towedBy, id);
  }
  return trailers;
}

/// Adds the vehicles that the last of `chain` already tows.
void addTrailers(std::vector<Id>& chain, const std::map<Id, Id>& trailers) {
  std::set<Id> listed(chain.begin(), chain.end());
  while (trailers.contains(chain.back()) && listed.insert(trailers.at(chain.back())).second)
    chain.push_back(trailers.at(chain.back()));
}

Id nearestFreeTower(const Document& document, Id towed, const std::map<Id, Id>& trailers) {
  const Level& level = document.level();
  const VehicleSpec spec = vehicleIn(document, towed)->spec;
  std::vector<Id> own{towed};
  addTrailers(own, trailers);
  std::pair<double, Id> nearest{infinity, {}};
  for (const auto& [id, entity] : level.entities()) {
    if (!hitchOf(*entity) || std::ranges::count(own, id) > 0 || (trailers.contains(id) && trailers.at(id) != towed))
      continue;
    if (const auto tower = vehicleIn(document, id))
      nearest = std::min(nearest, {hitchGap(tower->spec, level.world(id), spec, level.world(towed)), id});
  }
  return nearest.second;
}

}  // namespace

Result<> coupleSelection(Document& document) {
  const Level& level = document.level();
  std::vector<Id> chain = document.selection();
  std::erase_if(chain, [&](Id id) { return !vehicleIn(document, id); });
  if (chain.empty()) return failure("Select the trailer or the vehicle that is to be towed.");
  const std::map<Id, Id> trailers = trailersIn(level);
  if (chain.size() == 1) chain.insert(chain.begin(), nearestFreeTower(document, chain[0], trailers));
  if (!chain[0]) return failure("There is no free vehicle to tow it.");
  addTrailers(chain, trailers);

  EditBuilder edit(level, "Couple");
  const std::set<Id> members(chain.begin(), chain.end());
  const auto release = [&](Id id) { edit.editEntity(id, [](Entity& entity) { editHitch(entity).towedBy = {}; }); };
  if (members.contains(hitchOf(*level.entity(chain[0]))->towedBy)) release(chain[0]);
  Transform pose = level.world(chain[0]);
  for (std::size_t i = 1; i < chain.size() && vehicleIn(document, chain[i]); ++i) {
    if (trailers.contains(chain[i - 1]) && !members.contains(trailers.at(chain[i - 1])))
      release(trailers.at(chain[i - 1]));
    pose = poseOnHitch(vehicleIn(document, chain[i - 1])->spec, pose, vehicleIn(document, chain[i])->spec,
                       level.world(chain[i]));
    pose.position = rounded(pose.position);
    edit.editEntity(chain[i], [&](Entity& entity) {
      editHitch(entity).towedBy = chain[i - 1];
      entity.place(level.world(entity.parent).localOf(pose));
    });
  }
  document.apply(edit.finish());
  return {};
}

Result<> uncoupleSelection(Document& document) {
  EditBuilder edit(document.level(), "Uncouple");
  const std::map<Id, Id> trailers = trailersIn(document.level());
  for (const Id id : document.selection()) {
    const Entity* entity = document.level().entity(id);
    if (!entity || !hitchOf(*entity)) continue;
    const Id towed = hitchOf(*entity)->towedBy ? id : trailers.contains(id) ? trailers.at(id) : Id();
    if (towed) edit.editEntity(towed, [](Entity& changed) { editHitch(changed).towedBy = {}; });
  }
  const Edit done = edit.finish();
  if (done.empty()) return failure("Select a vehicle that is coupled.");
  document.apply(done);
  return {};
}

}  // namespace grouser
