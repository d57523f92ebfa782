// The handles by which the chosen junction's turns, their lanes and its turn lanes are edited in the view.
#pragma once

#include <string>
#include <vector>

#include "editor/tools/tool.h"

namespace grouser {

struct TurnHandle {
  enum Kind {
    WholeTurn,   ///< An arrow through the junction, which bans or allows a turn.
    LaneOfTurn,  ///< A small arrow on a lane, which decides whether a turn is taken from that lane.
    ExtraLane    ///< A dot beside an approach, which adds or removes a turn lane.
  };

  Kind kind = WholeTurn;
  int from = 0;  ///< `from` and `to` are arms.
  int to = 0;
  int lane = 0;  ///< From 1 at the kerb.
  Side side = Side::Left;
  bool isOn = false;
  Vec3 point{0};
  Vec3 direction{0};
  std::vector<Path> paths;
};

/// They are made afresh for each use, and are valid until the next edit. There are none unless a crossing is chosen.
class TurnHandles {
 public:
  explicit TurnHandles(Document& document);

  const std::vector<TurnHandle>& all() const { return handles_; }
  /// The index of the handle under the pointer, or -1.
  int under(const Pointer& pointer) const;
  /// Makes the handle's change, as one undo step.
  void click(int index) const;
  /// What a click would do, for the status line.
  std::string hint(int index) const;
  void draw(Frame& frame, int hovered) const;

 private:
  void addTurn(const RoadNetwork& network, const Junction& junction, int from, int to);
  void addLanes(const RoadNetwork& network, const Junction& junction, int from);
  void addExtraLanes(const RoadNetwork& network, const Junction& junction, int arm);

  Document& document_;
  std::vector<TurnHandle> handles_;
};

}  // namespace grouser
