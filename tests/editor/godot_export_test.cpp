// What the Godot export writes, and what it leaves alone. tests/games runs the result in Godot.
#include "editor/export/godot/godot_export.h"

#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

std::string exportStage(const Stage& stage, const Scratch& scratch) {
  const Result<std::string> note = exportGodot(stage.level, stage.models(), {}, scratch / "game");
  EXPECT_EQ(errorOf(note), "");
  return note.value_or("");
}

TEST(GodotExport, ExportingAgainUpdatesOurFilesAndLosesNoneOfTheUsers) {
  const Scratch scratch;
  Stage stage;
  stage.addVehicle(standInCar());
  exportStage(stage, scratch);
  const std::array<std::string, 4> theirs{"game/player.tscn", "game/main.tscn", "game/project.godot", "game/enemy.gd"};
  for (const std::string& path : theirs) scratch.write(path, scratch.read(path) + "; mine\n");
  const std::string script = scratch.read("game/addons/grouser/camera.gd");
  scratch.write("game/addons/grouser/camera.gd", "# mine");
  const std::string tuning =
      "game/grouser/baked/" + QDir(toQt(scratch / "game/grouser/baked")).entryList({"*.tres"}).at(0).toStdString();
  const std::string before = scratch.read(tuning);

  stage.set("player.car.power=50000");
  EXPECT_THAT(
      exportStage(stage, scratch),
      testing::StartsWith("addons/grouser/camera.gd had been changed, so a copy of it is kept as camera.gd.1.bak."));
  for (const std::string& path : theirs) EXPECT_THAT(scratch.read(path), testing::EndsWith("; mine\n"));
  EXPECT_NE(scratch.read(tuning), before);
  EXPECT_EQ(scratch.read("game/addons/grouser/camera.gd"), script);
  EXPECT_EQ(scratch.read("game/addons/grouser/camera.gd.1.bak"), "# mine");
  EXPECT_THAT(exportStage(stage, scratch), testing::Not(HasSubstr("changed")));
}

TEST(GodotExport, AGameWithAPlayerOfItsOwnKeepsIt) {
  const Scratch scratch;
  Stage stage;
  stage.addVehicle(standInCar());
  scratch.write("game/player.tscn", "[gd_scene format=3]\n");
  EXPECT_THAT(exportStage(stage, scratch), HasSubstr("has a player.tscn of its own"));
  EXPECT_THAT(scratch.read("game/grouser/main.tscn"),
              testing::AllOf(HasSubstr("res://grouser/player.tscn"), testing::Not(HasSubstr("res://player.tscn"))));
}

TEST(GodotExport, NamesStayTextAndInsideTheFolderAndLikeVehiclesShareFiles) {
  const Scratch scratch;
  Stage stage;
  const Id asset = stage.addAsset(standInCar());
  for (int i = 0; i < 4; ++i) {
    const Id car = stage.addVehicle(asset, {5.0 * i, 0, 0});
    const std::string name = i == 3 ? "Player" : "../\"]\n[node Ö\\";
    stage.change([&](EditBuilder& edit) { edit.editEntity(car, [&](Entity& entity) { entity.name = name; }); });
  }
  exportStage(stage, scratch);
  const std::string scene = scratch.read("game/grouser/main.tscn");
  for (const char* name : {R"("Player")", R"("Player 2")", R"("____]_[node Ö\\")", R"("____]_[node Ö\\ 2")"})
    EXPECT_THAT(scene, HasSubstr(std::string("\n[node name=") + name + " parent"));
  EXPECT_EQ(QDir(toQt(scratch / "game/grouser/vehicles")).entryList(QDir::Files), QStringList{"_node_ö_.tscn"});
}

}  // namespace
}  // namespace grouser
