#include "editor/document/component_fit.h"

#include "simcore/level/components.h"

namespace grouser {

bool canTake(const Level& level, const Entity& entity, const std::string& key) {
  using Keys = std::vector<std::string>;
  const auto hasAny = [&](const Keys& keys) {
    return std::ranges::any_of(keys,
                               [&](const std::string& other) { return entity.find(*findComponentType(other)->type); });
  };
  const RigKind rig = level.assetOf(entity) ? level.assetOf(entity)->rig.kind : RigKind::None;
  const bool moves = hasAny({"tank", "car", "trailer", "character"}), isSeen = hasAny({"model", "block", "buildings"});
  // An entity is only one of these things.
  const Keys natures{"model", "block", "buildings", "road", "junction", "water", "row", "route"};
  if (std::ranges::count(natures, key) > 0) return !hasAny(natures);
  if (key == "tank" || key == "car") return !moves && (rig == RigKind::Tracked || rig == RigKind::Wheeled);
  if (key == "trailer") return !hasAny({"tank", "character"}) && rig == RigKind::Wheeled;
  if (key == "character") return !moves && rig == RigKind::Humanoid;
  if (key == "driver" || key == "orders") return hasAny({"tank", "car"});
  if (key == "collider") return !moves && (isSeen || hasAny({"row", "launcher"}));
  if (key == "breakable") return hasAny({"collider"});
  if (key == "gate") return isSeen && !moves;
  if (key == "health" || key == "target") return isSeen || hasAny({"launcher"});
  if (key == "gunner") return hasAny({"tank", "car", "launcher"});
  return !hasAny({"road", "junction", "water"});
}

}  // namespace grouser
