// Who is on which team, and still in the fight.
#pragma once

#include <map>
#include <set>
#include <string>

#include "simcore/level/level.h"

namespace grouser {

/// A member is an entity with a team that is a vehicle or a character, or that has health or is a target.
class Roster {
 public:
  explicit Roster(const Level& level) : level_(level) {}

  /// Call it after an entity is added, changed, removed or destroyed.
  void note(Id id, bool isDestroyed);
  /// By the `nameKey` of the team. A team with no member left is not listed.
  const std::map<std::string, std::set<Id>>& living() const { return living_; }
  bool isLiving(Id id) const { return teams_.contains(id); }

  static bool isMember(const Entity& entity);

 private:
  const Level& level_;
  std::map<Id, std::string> teams_;
  std::map<std::string, std::set<Id>> living_;
};

}  // namespace grouser
