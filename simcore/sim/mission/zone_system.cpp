#include "simcore/sim/mission/zone_system.h"

#include "simcore/level/geometry/outline.h"
#include "simcore/level/mission/course_settings.h"

namespace grouser {
namespace {

glm::ivec2 zoneCellOf(const Vec3& point) {
  constexpr double side = 50;
  return glm::clamp(glm::floor(Vec2(point.x, point.z) / side), -1e6, 1e6);
}

std::int64_t zoneCellKey(const glm::ivec2& cell) { return cell.x * (std::int64_t{1} << 32) + cell.y; }

}  // namespace

void ZoneSystem::note(Id id) {
  if (zones_.erase(id) > 0) isFiled_ = false;
  if (!world_.settingsOf<ZoneSettings>(id)) return;
  zones_[id] = world_.level.world(id);
  isFiled_ = false;
}

void ZoneSystem::fileZones() {
  constexpr double mostCells = 400;
  cells_.clear();
  unfiled_.clear();
  for (const auto& [id, pose] : zones_) {
    const ZoneSettings& zone = *world_.settingsOf<ZoneSettings>(id);
    Box own = boundsOf(zone.outline());
    if (own.empty()) continue;
    own.low.y = -zone.height;
    own.high.y = zone.height;
    const Box bounds = own.transformed(pose.matrix());
    const glm::ivec2 low = zoneCellOf(bounds.low), high = zoneCellOf(bounds.high);
    if ((high.x - low.x + 1.0) * (high.y - low.y + 1.0) > mostCells || world_.weapons.carrierOf(id)) {
      unfiled_.push_back(id);
      continue;
    }
    for (int x = low.x; x <= high.x; ++x) {
      for (int z = low.y; z <= high.y; ++z) cells_[zoneCellKey({x, z})].push_back(id);
    }
  }
  isFiled_ = true;
}

void ZoneSystem::step(const StepEnd& end) {
  if (zones_.empty() && state.empty()) return;
  if (!isFiled_) fileZones();
  for (const Id id : unfiled_) {
    const Actor* carrier = world_.weapons.carrierOf(id);
    if (carrier) zones_[id] = carrier->state.pose * carrier->look.world.localOf(world_.level.world(id));
  }
  found_.clear();
  for (const auto& actor : world_.actors.all()) {
    const Vec3& place = actor->state.pose.position;
    const auto test = [&](Id zone) {
      if (world_.settingsOf<ZoneSettings>(zone)->holds(zones_.at(zone).unapply(place)) &&
          world_.weapons.carrierOf(zone) != actor.get())
        found_.emplace_back(zone, actor->state.id);
    };
    std::ranges::for_each(unfiled_, test);
    if (const auto cell = cells_.find(zoneCellKey(zoneCellOf(place))); cell != cells_.end())
      std::ranges::for_each(cell->second, test);
  }
  std::ranges::sort(found_);
  const auto report = [&](EventKind kind, const State& these, const State& notInThose) {
    for (const auto& pair : these) {
      // An actor or a zone that has been removed has not left.
      if (std::ranges::binary_search(notInThose, pair) || !zones_.contains(pair.first)) continue;
      if (const Actor* actor = world_.actors.find(pair.second))
        end.events.push_back({kind, pair.first, pair.second, actor->state.pose.position});
    }
  };
  report(EventKind::Left, state, found_);
  report(EventKind::Entered, found_, state);
  state.swap(found_);
}

std::vector<Id> ZoneSystem::occupantsOf(Id zone) const {
  std::vector<Id> occupants;
  auto pair = std::ranges::lower_bound(state, std::pair(zone, Id()));
  for (; pair != state.end() && pair->first == zone; ++pair) occupants.push_back(pair->second);
  return occupants;
}

}  // namespace grouser
