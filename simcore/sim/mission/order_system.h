// Carries out vehicles' orders: it turns each task into the point that an off-road driver makes for.
#pragma once

#include <deque>

#include "simcore/level/mission/combat_settings.h"
#include "simcore/sim/controllers/offroad/offroad_driver.h"
#include "simcore/sim/mission/gunner_system.h"
#include "simcore/sim/mission/race_system.h"

namespace grouser {

class OrderSystem {
 public:
  struct Progress {
    std::tuple<Task, Id, Id> orders;  ///< The task, the route and the leader that the rest belongs to.
    int point = 0;                    ///< Of the route.
    bool returns = false;             ///< A patrol is on its way back along a route that is not closed.
    bool hasArrived = false;
    std::deque<Vec3> trail;  ///< Where a convoy's leader has been.
    OffroadState driver;
  };
  using State = std::map<Id, Progress>;

  OrderSystem(const MissionWorld& world, const GunnerSystem& gunners, const RaceSystem& race)
      : world_(world), gunners_(gunners), race_(race) {}

  void note(Id id) { trackComponent<OrdersSettings>(world_, state, id); }
  /// Call it when the drivers decide.
  void decide(double seconds, std::vector<Event>& events);
  /// Call it before each step.
  void control();

  State state;

 private:
  /// Null unless the entity is a vehicle that its orders drive now.
  Actor* drivenActor(Id id) const;
  /// A vehicle's own orders or, in a convoy whose leader is a wreck, those that it inherits. Also returns whose they
  /// are.
  std::pair<const OrdersSettings*, Id> ordersInForce(Id id) const;
  /// Nothing means that the vehicle stands.
  std::optional<Destination> alongRoute(const OrdersSettings& orders, Progress& progress,
                                        const OffroadDriver& driver) const;
  std::optional<Destination> inChase(const Actor& actor, const OrdersSettings& orders) const;
  std::optional<Destination> inConvoy(const Actor& actor, const OrdersSettings& orders, Progress& progress) const;
  std::optional<Destination> inRace(Id id, const OrdersSettings& orders) const;

  const MissionWorld& world_;
  const GunnerSystem& gunners_;
  const RaceSystem& race_;
};

}  // namespace grouser
