// Exported projects in headless Godot, which the variable GODOT names. `./dev godot` runs these.
#include <regex>

#include "editor/export/godot/godot_export.h"
#include "importers/project/project_file.h"
#include "simcore/core/text.h"
#include "tests/support/baked_drive.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

const std::array<std::string, 2> physicsEngines{"GodotPhysics3D", "Jolt Physics"};

class GamesGodot : public testing::Test {
 protected:
  /// Anything that Godot complains of fails the test.
  std::string godot(const std::string& arguments) const {
    const Outcome ran = shell(scratch / "", "timeout 100 \"$GODOT\" --headless --path game " + arguments);
    EXPECT_EQ(ran.status, 0);
    // Ticks run far faster than real time here, so Godot's Jolt now and then has to wait for its own worker threads.
    static const std::regex waitedForJobs("WARNING: Jolt Physics job system exceeded .*\n.*\n");
    EXPECT_EQ(std::regex_replace(ran.err, waitedForJobs, ""), "");
    return ran.out;
  }

  void exportGame(const std::string& source) const {
    EXPECT_EQ(program({"export", source, "--godot", "-o", scratch / "game"}).err, "");
    godot("--import");
  }

  Json scenario(const std::string& name, const std::string& engine, int rate = 60) const {
    scratch.write("game/override.cfg", "[physics]\n3d/physics_engine=\"" + engine + "\"\n");
    const std::string ticks = std::to_string(rate);
    const std::string out = godot("--fixed-fps " + ticks +
                                  " --script '" SOURCE_FOLDER "/tests/games/scenarios.gd' -- " + name + ' ' + ticks);
    const std::size_t start = out.find("RESULT ");
    return start == std::string::npos ? Json() : Json::parse(out.substr(start + 7));
  }

  Scratch scratch;
};

TEST_F(GamesGodot, VehiclesDriveAsInGrouserUnderBothEnginesAtAnyTickRate) {
  for (const std::string source : {"builtin:tank.fbx", "builtin:car.fbx", "sample:trailer"}) {
    exportGame(source);
    const Project project = openProject(source).value();
    Simulation simulation(project.level, project.models());
    const Actor& last = *simulation.actors().back();
    const Vec3 start = last.state.pose.position;
    drive(simulation, 5, {.throttle = 1});
    drive(simulation, 5, {.throttle = 1, .steer = 0.5});
    const Vec3 ours = last.state.pose.position;
    for (const std::string& engine : physicsEngines) {
      for (const int rate : {30, 60, 144}) {
        const double share =
            glm::distance(vectorIn(scenario("drive", engine, rate)), ours) / glm::distance(start, ours);
        measured(joined({source, engine, std::to_string(rate), "Hz ends apart by a share of its way"}, " "), share);
        EXPECT_LT(share, rate < 60 ? 0.05 : 0.01) << source << ' ' << engine << ' ' << rate;
      }
    }
  }
}

TEST_F(GamesGodot, ACarStandsOnPushesAndIsHitByTheGamesBodies) {
  exportGame("builtin:car.fbx");
  for (const std::string& engine : physicsEngines) {
    SCOPED_TRACE(engine);
    EXPECT_LT(scenario("slope", engine).get<double>(), 0.001);
    EXPECT_THAT(scenario("shapes", engine).get<std::vector<double>>(),
                testing::AllOf(testing::SizeIs(4), testing::Each(testing::DoubleNear(0, 0.002))));
    const Json distances = scenario("materials", engine);
    EXPECT_LT(distances.at(1).get<double>(), 0.3 * distances.at(0).get<double>());
    // Momentum is conserved: equal masses get opposite speeds, and an inelastic blow halves the striker's.
    const Json speeds = scenario("raft", engine);
    EXPECT_GT(speeds.at(0).get<double>(), 2);
    EXPECT_NEAR(speeds.at(1).get<double>() / speeds.at(0).get<double>(), -1, 0.03);
    EXPECT_NEAR(scenario("struck", engine).get<double>(), 5, 0.5);
  }
}

TEST_F(GamesGodot, TuningIsListedSavedAndReverted) {
  exportGame("builtin:car.fbx");
  const Json tuned = scenario("tuning", physicsEngines[0]);
  EXPECT_EQ(tuned.at("listed"), true);
  EXPECT_NEAR(tuned.at("speed").get<double>(), 5, 0.1);
  EXPECT_EQ(tuned.at("mass"), 2000);
  EXPECT_EQ(tuned.at("reverts"), true);
}

TEST_F(GamesGodot, WheelsBonesBeltsTurretAndGunMove) {
  exportGame("builtin:tank.fbx");
  const Json moved = scenario("parts", physicsEngines[0]);
  EXPECT_LT(glm::distance(vectorIn(moved.at("barrel")), glm::normalize(Vec3(10, 1, 0))), 0.1);
  EXPECT_GT(moved.at("lift").get<double>(), 0.04);
  EXPECT_NEAR(moved.at("rolled").get<double>(), 1, 0.25);
  EXPECT_GT(moved.at("scrolled").get<double>(), 0);
}

TEST_F(GamesGodot, TrafficStopsForThePlayerAndCanBeRammed) {
  Stage stage;
  stage.addRoad({{0, -100}, {0, 400}});
  stage.addVehicle(standInTank(), Vec3(0), 90);
  stage.addVehicle(stage.addAsset(standInCar()), {0, 0, -80}, 0, true);
  ASSERT_EQ(errorOf(exportGodot(stage.level, stage.models(), {}, scratch / "game")), "");
  godot("--import");
  for (const std::string& engine : physicsEngines) {
    const Json seen = scenario("traffic", engine);
    EXPECT_THAT(seen.at("stops_at").get<double>(), testing::AllOf(testing::Gt(-20), testing::Lt(-3))) << engine;
    EXPECT_LT(seen.at("player_moved").get<double>(), 0.02) << engine;
    EXPECT_GT(seen.at("pushed").get<double>(), 5) << engine;
  }
}

TEST_F(GamesGodot, AGameMayScriptPauseRecoverAndFreeThem) {
  exportGame("sample:trailer");
  const Json handled = scenario("handled", physicsEngines[0]);
  EXPECT_THAT(handled.at("gaps").get<std::vector<double>>(), testing::Each(testing::Lt(0.2)));
  EXPECT_LT(handled.at("height").get<double>(), 0.5);
  exportGame("sample:showcase");
  // At a time scale of zero, Godot Physics gives any two bodies that touch a position that is not a number.
  EXPECT_EQ(scenario("thinned", physicsEngines[1]), 3);
}

/// Godot's analyser is GDScript's type checker and linter.
TEST_F(GamesGodot, TheAddonsScriptsAreTypedAndHaveNoWarnings) {
  exportGame("builtin:car.fbx");
  std::string settings = "[debug]\ngdscript/warnings/directory_rules={}\ngdscript/warnings/exclude_addons=false\n";
  for (const char* warning :
       {"untyped_declaration", "unsafe_property_access", "unsafe_method_access", "unsafe_call_argument",
        "unused_variable", "unused_parameter", "unused_local_constant", "unused_private_class_variable",
        "unreachable_code", "shadowed_variable", "shadowed_variable_base_class", "shadowed_global_identifier",
        "narrowing_conversion", "integer_division", "incompatible_ternary", "static_called_on_instance",
        "int_as_enum_without_cast", "standalone_expression"})
    settings.append("gdscript/warnings/").append(warning).append("=2\n");
  scratch.write("game/override.cfg", settings);
  const QStringList scripts = QDir(toQt(scratch / "game/addons/grouser")).entryList({"*.gd"});
  EXPECT_GT(scripts.size(), 10);
  for (const QString& script : scripts) godot("--check-only --script addons/grouser/" + script.toStdString());
  scratch.write("game/untyped.gd", "var speed = 1\n");
  EXPECT_THAT(shell(scratch / "", "\"$GODOT\" --headless --path game --check-only --script untyped.gd").err,
              HasSubstr("static type"));
}

}  // namespace
}  // namespace grouser
