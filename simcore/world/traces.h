#pragma once

#include <deque>
#include <map>
#include <utility>

#include "simcore/frame/frame.h"
#include "simcore/world/actor.h"

namespace grouser {

/// The marks and the dust that vehicles leave on unpaved ground. They only show, and take no part in the simulation.
class GroundTraces {
 public:
  void follow(const Actor& vehicle, const Level& level, const Land& land, double seconds);
  void show(Frame& frame, double seconds);

 private:
  struct Dust {
    Vec3 place{0};
    double size = 0;
    double born = 0;
  };

  std::map<std::pair<Id, int>, Vec3> lastPlaces_;  ///< For each side of each vehicle.
  std::deque<Transform> marks_;
  std::deque<Dust> dust_;
  Scene markScene_;
  bool marked_ = false;  ///< Since they were last shown.
};

}  // namespace grouser
