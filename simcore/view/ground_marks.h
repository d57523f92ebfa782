// Tyre marks, track marks and dust behind vehicles.
#pragma once

#include <deque>
#include <map>
#include <utility>

#include "simcore/sim/state/snapshot.h"
#include "simcore/view/frame.h"

namespace grouser {

/// The marks and the dust that vehicles leave on unpaved ground. They are visual only, and do not affect the
/// simulation.
class GroundMarks {
 public:
  void follow(const ActorSnapshot& vehicle, const Appearance& look, const Level& level, const Land& land,
              double seconds);
  void show(Frame& frame, double seconds);

 private:
  struct Dust {
    Vec3 place{0};
    double size = 0;
    double born = 0;
  };

  std::map<std::pair<Id, int>, Vec3> lastPlaces_;  ///< For each side of each vehicle.
  std::array<std::deque<Transform>, 2> marks_;     ///< Of tyres, and of tracks.
  std::deque<Dust> dust_;
  Scene markScene_;
  bool marked_ = false;  ///< Marks have been added since the last `show`.
};

}  // namespace grouser
