// OpenDRIVE text written by hand, and levels that have every kind of road and junction.
#pragma once

#include <map>
#include <string>

#include "tests/support/stage.h"

namespace grouser {

inline std::string xodrLane(int id, const std::string& width = R"(a="3.5")", const std::string& type = "driving",
                            const std::string& more = "") {
  return R"(<lane id=")" + std::to_string(id) + R"(" type=")" + type + R"("><width sOffset="0" )" + width + "/>" +
         more + "</lane>\n";
}

inline std::string xodrSection(int s, const std::string& left, const std::string& right) {
  return R"(<laneSection s=")" + std::to_string(s) + R"("><left>)" + left + "</left><right>" + right +
         "</right></laneSection>\n";
}

inline std::string xodrTwoLanes() { return xodrSection(0, xodrLane(1), xodrLane(-1)); }

/// A road of one geometry. `place` gives its x, y and hdg.
inline std::string xodrRoad(const std::string& attributes, double length, const std::string& place,
                            const std::string& lanes = xodrTwoLanes(), const std::string& more = "",
                            const std::string& shape = "<line/>") {
  const std::string metres = R"( length=")" + std::to_string(length) + '"';
  return "<road " + attributes + metres + ">\n" + more + R"(<planView><geometry s="0" )" + place + metres + '>' +
         shape + "</geometry></planView>\n<lanes>" + lanes + "</lanes></road>\n";
}

inline std::string xodrFile(const std::string& body, const std::string& header = "") {
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<OpenDRIVE>\n<header revMajor=\"1\" revMinor=\"6\">" + header +
         "</header>\n" + body + "</OpenDRIVE>\n";
}

/// A street from west to east, with a side road from the south. Cars may go straight on, turn right into the side road,
/// and turn right out of it after a stop sign. No left turn is allowed.
inline std::string xodrTee() {
  const auto meets = [](const std::string& end) {
    return "<link><" + end + R"( elementType="junction" elementId="9"/></link>)";
  };
  const auto joins = [](const std::string& from, const std::string& to, const std::string& contact) {
    return R"(<link><predecessor elementType="road" elementId=")" + from +
           R"(" contactPoint="end"/><successor elementType="road" elementId=")" + to + R"(" contactPoint=")" + contact +
           R"("/></link>)";
  };
  const std::string oneLane = xodrSection(0, "", xodrLane(-1));
  const std::string toTheRight = R"(<arc curvature="-0.0833333333"/>)";
  return xodrFile(
      xodrRoad(R"(id="w" name="Stra&#223;e &amp; &lt;Co&gt;" junction="-1")", 100, R"(x="-112" y="0" hdg="0")",
               xodrTwoLanes(), meets("successor") + R"(<type s="0" type="town"><speed max="30" unit="mph"/></type>)") +
      xodrRoad(R"(id="e" name="East" junction="-1")", 100, R"(x="12" y="0" hdg="0")", xodrTwoLanes(),
               meets("predecessor"), R"(<spiral curvStart="0" curvEnd="0.01"/>)") +
      xodrRoad(R"(id="s" name="Côte" junction="-1")", 100, R"(x="0" y="-112" hdg="1.5707963268")", xodrTwoLanes(),
               meets("successor") + R"(<signals><signal id="1" s="98" t="-5" orientation="+" type="206"/></signals>)") +
      xodrRoad(R"(id="we" junction="9")", 24, R"(x="-12" y="0" hdg="0")", xodrTwoLanes(), joins("w", "e", "start")) +
      xodrRoad(R"(id="ws" junction="9")", 6 * pi, R"(x="-12" y="0" hdg="0")", oneLane, joins("w", "s", "end"),
               toTheRight) +
      xodrRoad(R"(id="se" junction="9")", 6 * pi, R"(x="0" y="-12" hdg="1.5707963268")", oneLane,
               joins("s", "e", "start"), toTheRight) +
      R"(<junction id="9"><connection id="0" incomingRoad="w" connectingRoad="we" contactPoint="start">
<laneLink from="-1" to="-1"/></connection></junction>)");
}

/// Small levels, by name.
inline std::map<std::string, Stage> roadLayouts(const std::string& side) {
  std::map<std::string, Stage> all;
  all["lights"].addGrid(2, 120, JunctionKind::Lights, 2);
  all["stops"].addGrid(2, 90, JunctionKind::Stop);
  all["roundabouts"].addGrid(2, 140, JunctionKind::Roundabout);
  all["loop"].addRoad({{-80, 0}, {0, 60}, {80, 0}, {0, -60}}, loopOf(twoWay(2)));
  all["lollipop"].addRoad({{-80, 0}, {0, 60}, {80, 0}, {0, -60}}, loopOf(oneWay()));
  all["lollipop"].addRoad({{80, 0}, {200, 0}}, twoWay());
  all["one-way crossing"].addRoad({{-100, 0}, {100, 0}}, oneWay(3));
  all["one-way crossing"].addRoad({{-30, -100}, {30, 100}}, oneWay());
  all["ramp"].addRoad({{0, -400}, {0, 400}}, oneWay(2));
  all["ramp"].addRoad({{side == "left" ? 50 : -50, -300}, {0, -50}}, oneWay());
  Stage& ring = all["two-lane roundabout"];
  ring.addRoad({{-150, 0}, {150, 0}}, twoWay(2));
  ring.addRoad({{0, -150}, {0, 150}}, twoWay(2));
  const std::string rules = std::to_string(ring.addJunction({0, 0}, JunctionKind::Roundabout).value) + ".junction.";
  ring.set(rules + "radius=20");
  ring.set(rules + "ring_lanes=2");
  Stage& pocket = all["turn lane"];
  const Id street = pocket.addRoad({{-150, 0}, {150, 0}}, twoWay());
  pocket.addRoad({{0, -100}, {0, 100}}, twoWay());
  const Id crossing = pocket.addJunction({0, 0}, JunctionKind::Lights);
  pocket.change([&](EditBuilder& edit) {
    edit.editEntity(crossing, [&](Entity& entity) {
      entity.edit<JunctionSettings>().turnLanes = {{{}, {{}, street}, side == "left" ? Side::Right : Side::Left}};
    });
  });
  Stage& hills = all["hills"];
  hills.shapeGround(512, 2, [](double x, double z) { return 6 * std::sin(x / 70) + z / 25; });
  RoadSettings uneven = twoWay(2);
  uneven.lanesBack = 1;
  uneven.speedLimitBack = 8;
  hills.addRoad({{-180, -40}, {-90, 30}, {0, 0}, {60, -50}, {100, -30}}, uneven);
  hills.addRoad({{100, -30}, {180, 10}}, twoWay());
  hills.addRoad({{0, 0}, {30, 80}, {0, 160}}, twoWay());
  for (auto& [name, stage] : all) stage.set("traffic.side=" + side);
  return all;
}

}  // namespace grouser
