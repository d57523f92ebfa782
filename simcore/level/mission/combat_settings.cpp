#include "simcore/level/mission/combat_settings.h"

namespace grouser {

const FieldTable& TeamSettings::fields() {
  static const FieldTable table{
      field("name", &TeamSettings::name, "Teams of different names are enemies. Letter case does not count.")
          .required(),
  };
  return table;
}

const FieldTable& ArmourSettings::fields() {
  static const FieldTable table{
      field("front", &ArmourSettings::front, "The share of the damage that it stops, within 45° of ahead.").range(0, 1),
      field("side", &ArmourSettings::side, "The same, from either side.").range(0, 1),
      field("rear", &ArmourSettings::rear, "The same, within 45° of behind.").range(0, 1),
      field("top", &ArmourSettings::top, "The same, from more than 45° above.").range(0, 1),
  };
  return table;
}

const FieldTable& HealthSettings::fields() {
  using S = HealthSettings;
  static const FieldTable table{
      field("hit_points", &S::hitPoints, "The damage that destroys it.").range(0.001, 1e9),
      field("armour", &S::armour, "By the side that a shot comes from."),
      field("critical_chance", &S::criticalChance,
            "The chance that a hit stops the track or jams the turret it strikes.")
          .range(0, 1),
      field("repair_time", &S::repairTime, "Until a track or a turret works again. With zero, it never does.")
          .in("s")
          .range(0, 1e5),
  };
  return table;
}

const FieldTable& GunnerSettings::fields() {
  using S = GunnerSettings;
  static const FieldTable table{
      field("range", &S::range, "How far it sees and fires.").in("m").range(0, 5000),
      field("reaction_time", &S::reactionTime, "From seeing an enemy to starting to aim.").in("s").range(0, 600),
      field("spread", &S::spread, "The standard deviation of its aim, both sideways and up.").in("°").range(0, 20),
  };
  return table;
}

const FieldTable& OrdersSettings::fields() {
  using S = OrdersSettings;
  static const FieldTable table{
      field("task", &S::task, "What it does. With roads, its Driver takes over."),
      field("route", &S::route, "A route, or any other entity to drive to.")
          .refersTo(Target::Entity)
          .required()
          .onlyFor("task", {"route", "patrol"}),
      field("target", &S::target, "What it chases. With none, it chases the nearest enemy.")
          .refersTo(Target::Entity)
          .onlyFor("task", {"chase"}),
      field("leader", &S::leader, "The vehicle in whose tracks it follows.")
          .refersTo(Target::Entity)
          .required()
          .onlyFor("task", {"convoy"}),
      field("speed", &S::speed, "The fastest that it drives.")
          .roadSpeed()
          .range(0.5, 150)
          .onlyFor("task", {"route", "patrol", "chase", "convoy", "race"}),
      field("distance", &S::distance, "How far it stays from its target or behind its leader, middle to middle.")
          .in("m")
          .range(0, 5000)
          .onlyFor("task", {"chase", "convoy"}),
  };
  return table;
}

}  // namespace grouser
