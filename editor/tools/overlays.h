// Draws the road and traffic overlays: waypoints, lane arrows, links, labels, and the drivers' targets and sensor rays.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "simcore/view/frame.h"

namespace grouser {

inline constexpr Colour selectionColour = rgb(0xffb02e);
inline constexpr Colour roadColour = rgb(0x58c4ff);
inline constexpr Colour linkColour = rgb(0xf7e463);

/// Which overlays are switched on.
struct Overlays {
  bool waypoints = false;
  bool arrows = false;
  bool links = false;
  bool labels = false;
  bool targets = false;
  bool status = false;
  bool rays = false;
  bool delay = false;
  float waypointPixels = 9;
  Id watched;  ///< A vehicle whose target, status and rays show whatever the switches say.

  /// Whether any enabled overlay needs the simulation's traffic report.
  bool needTraffic() const { return targets || status || rays || delay || watched; }
};

struct OverlaySwitch {
  std::string_view key;
  std::string_view title;
  bool Overlays::*member;
};

inline constexpr std::array overlaySwitches{OverlaySwitch{"waypoints", "Waypoints", &Overlays::waypoints},
                                            OverlaySwitch{"arrows", "Arrows", &Overlays::arrows},
                                            OverlaySwitch{"links", "Links", &Overlays::links},
                                            OverlaySwitch{"labels", "Labels", &Overlays::labels},
                                            OverlaySwitch{"targets", "Car Targets", &Overlays::targets},
                                            OverlaySwitch{"status", "Car Status", &Overlays::status},
                                            OverlaySwitch{"rays", "Sensor Rays", &Overlays::rays},
                                            OverlaySwitch{"delay", "Roads by Delay", &Overlays::delay}};

/// Adds the overlays' lines and labels near the camera to the frame. The frame's existing lines stay on top.
void addOverlays(Frame& frame, const Level& level, const Overlays& overlays, const Camera& camera);

/// Highlights the mouth of each of a junction's arms, and labels it with the arm's letter.
void addArmLetters(Frame& frame, const Junction& junction);
void addPath(Lines& lines, const Path& path, Colour colour, float pixels = 2);

}  // namespace grouser
