// Changes to a junction's turns and turn lanes, which the Roads panel and the handles in the view share.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "editor/document/document.h"

namespace grouser {

/// The settings of a junction that is being changed, with the junction as it was compiled before. Arms are indices
/// into its list.
class JunctionEditor {
 public:
  JunctionEditor(JunctionSettings& changed, const RoadNetwork& network, const Junction& compiled)
      : settings(changed), junction(compiled), network_(network) {}

  /// Keeps the turn's lanes. A weight of zero bans it.
  void setWeight(int from, int to, double weight);
  /// Bans a turn that is allowed, and allows one that is banned.
  void toggleTurn(int from, int to);
  /// Lets a turn be taken from a lane, counted from 1 at the kerb, or stops that. With no lane left, it is banned.
  void toggleLane(int from, int to, int lane);
  /// Adds or removes a turn lane. The arm's other turns stay on the lanes that they were given.
  void toggleTurnLane(int arm, Side side);
  void setTurnLaneLength(int arm, Side side, double length);

  JunctionSettings& settings;
  const Junction& junction;

 private:
  void changeRule(int from, int to, const std::function<void(TurnRule&)>& modify);

  const RoadNetwork& network_;
};

/// Changes the chosen junction, if there is one, as one undo step.
void changeChosenJunction(Document& document, const std::string& label,
                          const std::function<void(JunctionEditor&)>& modify);

/// The connectors from one arm to another. Empty for a turn that is banned.
std::vector<int> connectorsOf(const RoadNetwork& network, const Junction& junction, int from, int to);
/// The lanes that a turn is taken from, counted from 1 at the kerb.
std::vector<int> lanesOfTurn(const RoadNetwork& network, const Junction& junction, int from, int to);
/// Null if the arm has no turn lane on that side.
const TurnLane* turnLaneOf(const Junction& junction, int arm, Side side);
/// Whether an arm has a turn lane on one side, or has a turn that could use one.
bool offersTurnLane(const RoadNetwork& network, const Junction& junction, int arm, Side side);

}  // namespace grouser
