// What the systems of a mission work on, and what they hand back at the end of a step.
#pragma once

#include "simcore/level/edit_builder.h"
#include "simcore/sim/actor_set.h"
#include "simcore/sim/weapon_system.h"

namespace grouser {

/// All of these are the simulation's, and change as it runs.
struct MissionWorld {
  const Level& level;
  const ModelLibrary& models;
  ActorSet& actors;
  PhysicsWorld& physics;
  WeaponSystem& weapons;
  Roster& roster;
  std::uint64_t seed = 0;

  /// Null if there is no such entity, or it lacks the component.
  template <class T>
  const T* settingsOf(Id id) const {
    const Entity* entity = level.entity(id);
    return entity ? entity->get<T>() : nullptr;
  }
  /// Where an entity is now. It must exist.
  Vec3 placeOf(Id id) const { return weapons.targetStateOf(id).value().pose.position; }
  /// A stream of random numbers for one use by one entity. A driver's stream is the entity's id itself.
  Random randomFor(Id id, std::uint64_t use) const { return Random(seed, id.value + (use << 56)); }
};

/// The end of a step. The systems add to `events` and `edit` in turn, and only then is the edit applied. So a rule can
/// still ask about an entity that has just been destroyed.
struct StepEnd {
  double seconds = 0;
  std::vector<Event>& events;
  EditBuilder& edit;

  void removeWithChildren(Id top) const {
    for (const Id id : edit.level().subtree(top)) edit.discard(id);
  }
};

/// Keeps an entry for an entity just while that has the component `T`.
template <class T, class Entry>
void trackComponent(const MissionWorld& world, std::map<Id, Entry>& entries, Id id, const Entry& fresh = {}) {
  world.settingsOf<T>(id) ? void(entries.try_emplace(id, fresh)) : void(entries.erase(id));
}

}  // namespace grouser
