#include <QCoreApplication>
#include <QImage>
#include <QProcess>

#include "importers/project/project_file.h"
#include "simcore/core/text.h"
#include "tests/support/checks.h"
#include "tests/support/program.h"

namespace grouser {
namespace {

TEST(CommandLine, ExportWritesAnObjThatReadsBackTheSame) {
  const Scratch scratch;
  ASSERT_EQ(program({"export", "builtin:person.fbx", "-o", scratch / "p.obj"}).status, 0);
  const Json original = program({"inspect", "builtin:person.fbx", "--json"}).json();
  const Json again = program({"inspect", scratch / "p.obj", "--json"}).json();
  EXPECT_EQ(again["triangles"], original["triangles"]);
  for (int axis = 0; axis < 3; ++axis)
    EXPECT_NEAR(again["size"][axis].get<double>(), original["size"][axis].get<double>(), 1e-5);
  EXPECT_EQ(program({"export", scratch / "p.obj", "-o", scratch / "./p.obj"}).status, 2);
  EXPECT_EQ(program({"export", scratch / "p.obj", "-o", scratch / "p.fbx"}).status, 2);
  EXPECT_EQ(program({"export", scratch / "gone.fbx", "-o", scratch / "q.obj"}).status, 1);
}

TEST(CommandLine, CheckCountsManyOfAKindAndSaysEachThingOnce) {
  const Scratch scratch;
  Json project = Json::parse(textOf(Level()));
  project["not_a_key"] = 1;
  for (int i = 0; i < 5; ++i)
    project["entities"].push_back({{"id", 900 + i}, {"name", "Lone"}, {"driver", Json::object()}});
  const std::string path = scratch.write("p.grouser", project.dump());
  const Outcome grouped = program({"check", path});
  EXPECT_EQ(grouped.status, 0);
  EXPECT_EQ(grouped.err, "");
  EXPECT_THAT(split(grouped.out, '\n'),
              testing::ElementsAre(HasSubstr("Drivers with nothing to drive: 5. `grouser check --all`"),
                                   HasSubstr("not_a_key"), HasSubstr("Problems: 6"), ""));
  EXPECT_THAT(split(program({"check", path, "--all"}).out, '\n'),
              testing::Contains(HasSubstr("\"Lone\": It has a driver")).Times(5));
  EXPECT_EQ(program({"check", path, "--json"}).json()["problems"].size(), 6U);
}

TEST(CommandLine, InspectReportsTheRig) {
  const Json report = program({"inspect", "builtin:tank.fbx", "--json"}).json();
  EXPECT_EQ(report["rig"]["kind"], "tracked");
  EXPECT_EQ(report["rig"]["forward"], "+Z");
  EXPECT_EQ(report["rig"]["turret"], Json::array({"hull/turret"}));
  const Json& wheel = report["rig"]["wheels"][0];
  EXPECT_EQ(wheel["side"], "left");
  EXPECT_EQ(wheel["role"], "road");
  EXPECT_EQ(wheel["bone"], "Armature/Suspension_bone01_left");
  EXPECT_NEAR(wheel["hub"][2].get<double>(), 2.28, 0.001);
  EXPECT_NEAR(wheel["radius"].get<double>(), 0.34, 0.001);
}

TEST(CommandLine, AnImportedTankChecksAndDrivesByItsInputs) {
  const Scratch scratch;
  const std::string project = scratch / "p.grouser";
  ASSERT_EQ(program({"import", scratch.copyTank(), "-o", project, "--set", "player.name==1+1, \"x\""}).status, 0);
  const Outcome check = program({"check", project, "--json"});
  EXPECT_EQ(check.status, 0);
  EXPECT_EQ(check.json()["counts"]["entities"], 1);

  const std::string inputs = scratch.write("in.csv", "t,throttle\n0,0\n1,1\n");
  const Outcome run = program(
      {"run", project, "--seconds", "5", "--input", inputs, "--trace", scratch / "t.csv", "--every", "0.5", "--json"});
  EXPECT_EQ(run.json()["steps"], 300);
  const std::vector<std::string> rows = split(trimmed(scratch.read("t.csv")), '\n');
  ASSERT_EQ(rows.size(), 12U);
  EXPECT_THAT(rows[0], testing::StartsWith("t,id,name,kind,x,y,z,qx,qy,qz,qw,vx,vy,vz"));
  EXPECT_THAT(rows[3], testing::ContainsRegex(R"(^1,[0-9]+,"'=1\+1, ""x""",tank,)"));
  const auto travelled = [&](int row) { return parseNumber(split(rows[row], ',')[7]).value(); };
  EXPECT_NEAR(travelled(3), 0, 0.001);
  EXPECT_GT(travelled(11), 10);
}

TEST(CommandLine, TwoRunsWithOneSeedGiveOneHash) {
  const auto hash = [](const char* seed, const char* threads) {
    return program({"run", "sample:showcase", "--seconds", "40", "--seed", seed, "--threads", threads, "--json"})
        .json()["state_hash"];
  };
  EXPECT_EQ(hash("5", "1"), hash("5", "2"));
  EXPECT_NE(hash("5", "1"), hash("6", "1"));
}

TEST(CommandLine, ExitStatusTellsRefusalFromWrongUsage) {
  const Scratch scratch;
  const std::vector<std::tuple<std::vector<std::string>, int, std::string>> cases{
      {{"check", scratch.write("bad.grouser", "{\n,")}, 1, "line 2"},
      {{"check", "sample:nothing"}, 1, "sample:showcase"},
      {{"inspect", scratch / "gone.fbx"}, 1, "no such file"},
      {{"run", "sample:showcase", "--seconds", "1", "--set", "traffic.side=middle"}, 1, "left, right"},
      {{"run", "sample:showcase", "--seconds", "1", "--trace", scratch / "no/t.csv"}, 1, "Cannot write"},
      {{"render", "sample:showcase", "-o", scratch / "a.png"}, 1, "need a display"},
      {{"run", "sample:showcase"}, 2, "--seconds"},
      {{"run", "sample:showcase", "--seconds", "nan"}, 2, "--seconds"},
      {{"run", "sample:showcase", "--seconds", "1", "--set", "traffic.cars"}, 2, "PATH=VALUE"},
      {{"render", "sample:showcase", "-o", scratch / "a.png", "--size", "big"}, 2, "WxH"},
      {{"run", "sample:showcase", "--seconds", "1", "--trace", scratch / "bad.grouser"}, 2, "name of a project"},
      {{"run", "sample:showcase", "--seconds", "1", "--input", scratch.write("i.csv", "t,steer"), "--trace",
        scratch / "i.csv"},
       2,
       "write over"},
      {{"import", "builtin:car.fbx", "-o", scratch.write("old.grouser", "work")}, 0, "old.grouser.bak"},
      {{"run", "sample:ring", "--seconds", "1", "--threads", "1.5"},
       2,
       "must be a whole number from 1 to 1024, not 1.5"},
      {{"frobnicate"}, 2, "neither a verb nor a file"},
  };
  for (const auto& [arguments, status, message] : cases) {
    const Outcome outcome = program(arguments);
    EXPECT_EQ(outcome.status, status) << joined(arguments, " ");
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_EQ(outcome.out, "");
  }
  EXPECT_EQ(program({"check", "sample:showcase", "--set", "settings.player=9999"}).status, 1);
}

TEST(CommandLine, ATrialPrintsItsFiguresAndWritesAReportThatKeepsNamesAsText) {
  const Scratch scratch;
  const Json figures = program({"trial", "sample:proving-ground", "--json", "-o", scratch / "r.html", "--set",
                                "player.name=<script>%1", "--set", "player.tank.top_speed=5"})
                           .json();
  EXPECT_NEAR(figures["top_speed_kmh"].get<double>(), 18, 0.1);
  EXPECT_TRUE(figures["zero_to_32_seconds"].is_null());
  for (const char* key : {"pivot_seconds", "grade_percent", "step_m", "trench_m"}) EXPECT_GT(figures[key], 0.5) << key;
  EXPECT_LT(figures["parked_drift_mm_per_min"], 1);
  const std::string report = scratch.read("r.html");
  EXPECT_THAT(report, HasSubstr("Trial of &lt;script&gt;%1"));
  EXPECT_THAT(report, testing::Not(testing::ContainsRegex("<script|src=|href=")));
  EXPECT_EQ(toQt(report).count("<polyline"), 4);
  EXPECT_THAT(program({"trial", "builtin:house.fbx"}).err, HasSubstr("cannot drive"));
}

TEST(CommandLine, ATrialListsItsSettingsAndComparesItselfWithAnEarlierOne) {
  const Scratch scratch;
  const Outcome first = program({"trial", "builtin:car.fbx", "--json", "--set", "player.car.power=50000"});
  EXPECT_EQ(first.json()["settings"]["class"], "hatchback");
  const Outcome second = program({"trial", "builtin:car.fbx", "--set", "player.car.power=90000", "--compare",
                                  scratch.write("first.json", first.out), "-o", scratch / "r.html"});
  EXPECT_THAT(second.out, HasSubstr("power: 90000, and before 50000"));
  EXPECT_THAT(second.out, testing::Not(HasSubstr("brake_torque")));
  EXPECT_THAT(scratch.read("r.html"), HasSubstr("<td>power</td><td>90000</td><td>50000</td>"));
  EXPECT_THAT(scratch.read("r.html"), HasSubstr("<td>tyres.slip_angle</td><td>11</td></tr>"));
  EXPECT_THAT(program({"trial", "builtin:car.fbx", "--compare", scratch.write("other.json", "[1]")}).err,
              HasSubstr("it is not what"));
}

TEST(CommandLine, TheTrailerSampleTowsAndUncouplesByItsInputs) {
  const Scratch scratch;
  const std::string inputs = scratch.write("in.csv", "t,throttle,brake,couple\n0,1,0,0\n5,0,1,0\n9,0,1,1\n10,1,0,0\n");
  ASSERT_EQ(program({"run", "sample:trailer", "--seconds", "15", "--input", inputs, "--every", "15", "--trace",
                     scratch / "t.csv"})
                .status,
            0);
  const std::vector<std::string> lines = split(scratch.read("t.csv"), '\n');
  const std::vector<std::string> header = split(lines.at(0), ',');
  const auto cell = [&](int line, const std::string& column) {
    return split(lines.at(line), ',').at(std::ranges::find(header, column) - header.begin());
  };
  EXPECT_EQ(cell(4, "name") + ' ' + cell(4, "kind"), "Trailer trailer");
  const auto gone = [&](int line) { return std::stod(cell(line + 2, "z")) - std::stod(cell(line, "z")); };
  EXPECT_GT(gone(2), 10);
  EXPECT_GT(gone(1), gone(2) + 10);
}

TEST(CommandLine, ADisplayThatCannotBeReachedIsARefusal) {
  const Scratch scratch;
  // Qt's plug-in for a display fails to load, as it does when the display does not answer.
  const Outcome outcome = program({"render", "sample:push", "-o", scratch / "a.png"}, true,
                                  {{"DISPLAY", "none"}, {"QT_QPA_PLATFORM", "absent"}});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("need a display"));
}

TEST(GuiRender, WithoutOpenGl33IsARefusal) {
  const Scratch scratch;
  for (const auto& lack : {std::pair("MESA_GL_VERSION_OVERRIDE", "2.1"), {"QT_XCB_GL_INTEGRATION", "none"}}) {
    const Outcome outcome = program({"render", "sample:push", "-o", scratch / "a.png"}, true, {lack});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("needs OpenGL 3.3"));
  }
}

TEST(CommandLine, ALocaleWithDecimalCommasChangesNothing) {
  const Scratch scratch;
  const std::string inputs = scratch.write("входы 1.csv", "t;throttle\r\n0;0,5\r\n");
  const std::string locales = scratch / "";
  ASSERT_EQ(QProcess::execute("localedef", {"-i", "de_DE", "-f", "ISO-8859-1", toQt(scratch / "de_DE")}), 0);
  const auto runIn = [&](const char* locale) {
    const Outcome outcome =
        program({"run", "sample:push", "--seconds", "0.5", "--input", inputs, "--trace", scratch / "след.csv"}, false,
                {{"LC_ALL", locale}, {"LOCPATH", locales.c_str()}});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out + scratch.read("след.csv");
  };
  EXPECT_EQ(runIn("de_DE"), runIn("C"));
}

TEST(CommandLine, TheFieldsPageIsCurrent) {
  EXPECT_EQ(program({"fields"}).out, readTextFile(SOURCE_FOLDER "/docs/fields.md").value_or(""))
      << "Run ./dev reference";
}

TEST(GuiRender, DrawsTheModelInItsColourOnGroundUnderSky) {
  const Scratch scratch;
  const Outcome outcome = program({"render", "builtin:car.fbx", "-o", scratch / "a.png", "--size", "320x200", "--orbit",
                                   "90,5", "--set", "player.model.tint=#ff0000"},
                                  true);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const QImage image(toQt(scratch / "a.png"));
  ASSERT_EQ(image.size(), QSize(320, 200));
  const QColor sky = image.pixelColor(20, 10);
  const QColor ground = image.pixelColor(20, 190);
  const QColor door = image.pixelColor(150, 105);
  EXPECT_GT(sky.blue(), sky.red() + 40);
  EXPECT_GT(ground.green(), ground.blue() + 40);
  EXPECT_GT(door.red(), door.green() + 100);
}

}  // namespace
}  // namespace grouser
