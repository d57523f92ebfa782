#include "simcore/level/junction_settings.h"

namespace grouser {

const FieldTable& ArmName::fields() {
  static const FieldTable table{
      field("road", &ArmName::road, "A road that meets the junction.").refersTo(Target::Road),
      field("toward", &ArmName::toward, "Which part of it: that toward its start, or that toward its end."),
  };
  return table;
}

const FieldTable& TurnRule::fields() {
  static const FieldTable table{
      field("from", &TurnRule::from, "The arm that a car comes by."),
      field("to", &TurnRule::to, "The arm that it leaves by."),
      field("weight", &TurnRule::weight, "Its share of that arm's cars. Zero forbids the turn.").range(0, 1000),
      field("lanes", &TurnRule::lanes, "The lanes that it is taken from, where 1 is at the kerb. If empty, the usual.")
          .range(1, 10),
  };
  return table;
}

const FieldTable& TurnLane::fields() {
  static const FieldTable table{
      field("arm", &TurnLane::arm, "The arm that gets the extra lane."),
      field("side", &TurnLane::side, "The side that its cars turn to."),
      field("length", &TurnLane::length, "From where it has its full width to the junction.").in("m").range(15, 500),
  };
  return table;
}

const FieldTable& SignalPhase::fields() {
  static const FieldTable table{
      field("green", &SignalPhase::green, "How long it lasts, before the amber.").in("s").range(1, 3600),
      field("arms", &SignalPhase::arms, "The arms whose light is green."),
  };
  return table;
}

const FieldTable& JunctionSettings::fields() {
  static const FieldTable table{
      field("kind", &JunctionSettings::kind, "Who goes first."),
      field("radius", &JunctionSettings::radius, "Of a roundabout's outer lane.").in("m").range(7, 60),
      field("ring_lanes", &JunctionSettings::ringLanes, "The lanes of a roundabout. Two need a radius of 12 m or more.")
          .range(1, 2),
      field("corner_radius", &JunctionSettings::cornerRadius, "Of the kerb at the corners. Long vehicles need more.")
          .in("m")
          .range(JunctionSettings::usualCornerRadius, 30),
      field("ramp_lane", &JunctionSettings::rampLane,
            "The length of a ramp's acceleration or deceleration lane. Auto suits the speed limit, and 0 is none.")
          .in("m")
          .range(0, 1000),
      field("amber", &JunctionSettings::amber, "After each green. Auto suits the speed limits.").in("s").range(1, 20),
      field("all_red", &JunctionSettings::allRed, "After each amber.").in("s").range(0, 3600),
      field("offset", &JunctionSettings::offset, "When the first phase begins.").in("s").range(-3600, 3600),
      field("held_phase", &JunctionSettings::heldPhase,
            "Stops the lights' cycle with this phase green, counted from 1. At 0, every light is red.")
          .range(0, 100),
      field("phases", &JunctionSettings::phases, "In order. If empty, opposite arms share a green of 20 s.").folded(),
      field("turns", &JunctionSettings::turns, "Turns whose weight or lanes are not the usual.").folded(),
      field("turn_lanes", &JunctionSettings::turnLanes, "Extra lanes before the junction, for cars that turn.")
          .folded(),
      field("stop_signs", &JunctionSettings::stopSigns,
            "At a priority junction, arms whose cars halt and then give way.")
          .folded(),
      field("give_way_signs", &JunctionSettings::giveWaySigns,
            "At a priority junction, arms that are never the major road.")
          .folded(),
      field("roads", &JunctionSettings::roads,
            "Of the junctions between these roads, it sets the nearest. If empty, one within 25 m.")
          .refersTo(Target::Road)
          .folded(),
  };
  return table;
}

}  // namespace grouser
