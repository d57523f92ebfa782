// The drive that the C library's examples make, as `grouser run` makes it.
#pragma once

#include <sstream>

#include "importers/project/project_file.h"
#include "tests/support/checks.h"
#include "tests/support/program.h"
#include "tests/support/stage.h"

namespace grouser {

inline const std::string examplesFolder = SOURCE_FOLDER "/app/capi/examples";

struct Driven {
  std::string stateHash;
  Vec3 place;  ///< Where the player ends.
};

/// Bakes a source to level.grouser-baked, and drives for ten seconds, turning right after five.
inline Driven bakeAndDrive(const Scratch& scratch, const std::string& source) {
  EXPECT_EQ(program({"export", source, "-o", scratch / "level.grouser-baked"}).err, "");
  const std::string inputs = scratch.write("inputs.csv", "t,throttle,steer\n0,1,0\n5,1,0.5\n");
  const Project project = openProject(source).value();
  Simulation simulation(project.level, project.models());
  drive(simulation, 5, {.throttle = 1});
  drive(simulation, 5, {.throttle = 1, .steer = 0.5});
  return {program({"run", source, "--seconds", "10", "--input", inputs, "--json"}).json().at("state_hash"),
          simulation.player()->state.pose.position};
}

/// The position in an example's line "at X Y Z".
inline Vec3 placeIn(const Outcome& outcome) {
  Vec3 place(infinity);
  const std::size_t start = outcome.out.find("at ");
  EXPECT_NE(start, std::string::npos) << outcome.out << outcome.err;
  if (start != std::string::npos) std::istringstream(outcome.out.substr(start + 3)) >> place.x >> place.y >> place.z;
  return place;
}

inline Vec3 vectorIn(const Json& list) { return {list.at(0), list.at(1), list.at(2)}; }

}  // namespace grouser
