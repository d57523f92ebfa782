// Two people edit one project on two branches, and real git merges them.

#include "editor/document/catalogue.h"
#include "editor/document/commands.h"
#include "editor/tools/terrain_tool.h"
#include "importers/project/project_file.h"
#include "simcore/level/scenery_settings.h"
#include "tests/editor/editor_fixture.h"
#include "tests/support/program.h"

namespace grouser {
namespace {

class GitMerge : public EditorFixture {
 protected:
  using Work = std::function<void(Document&)>;

  void SetUp() override {
    stage.shapeGround(256, 2, [](double x, double z) { return 1 + x / 100 + z / 70; });
    wall = stage.addBlock({0, 0, 40}, Vec3(1));
    stage.change([&](EditBuilder& edit) { addAsset(edit, stage.assets, sampleCarPath).value(); });
    ASSERT_TRUE(saveProject(stage.level, path));
    ASSERT_EQ(run("git init -q -b base && git add -A && git commit -qm base").status, 0);
  }

  Outcome run(const std::string& line) const { return shell(scratch / "", line); }
  /// One sitting at the editor.
  Work edited(std::uint64_t seed, const Work& work) const {
    return [=, this](Document&) {
      Document own(seed);
      own.open(openProject(path).value(), path);
      work(own);
      ASSERT_TRUE(own.saveAs(path));
    };
  }
  /// Returns whether git merged the two without a conflict.
  bool merge(const Work& ours, const Work& theirs) {
    for (const auto& [branch, work] : {std::pair("theirs", theirs), {"ours", ours}}) {
      EXPECT_EQ(run(std::string("git checkout -qf -B ") + branch + " base").status, 0);
      work(document);
      EXPECT_EQ(run("git add -A && git commit -qm work").status, 0);
    }
    return run("git merge --no-edit theirs").status == 0;
  }
  /// The model of each entity that has one, by the entity's X.
  std::map<int, std::string> modelsByPlace() const {
    const Project project = openProject(path).value();
    std::map<int, std::string> models;
    for (const auto& [id, entity] : project.level.entities()) {
      if (const AssetEntry* asset = project.level.assetOf(*entity))
        models[std::lround(entity->position.x)] = asset->path;
    }
    return models;
  }
  static Work placing(const std::string& model, double x) {
    return [=](Document& own) { ASSERT_TRUE(placeItem(own, model, {x, 0, 0})); };
  }
  Work raising(const Vec3& point) const {
    return [=, this](Document& own) {
      TerrainTool brush(own);
      brush.press(over(point));
      brush.advance(0.5);
      brush.release();
    };
  }

  Scratch scratch;
  const std::string path = scratch / "p.grouser";
  Id wall;
};

const std::map<int, std::string> houseAndTree{{-20, "builtin:house.fbx"}, {20, "builtin:tree.fbx"}};

TEST_F(GitMerge, SeparateAdditionsMergeCleanlyAndEachKeepsItsModel) {
  constexpr int tries = 20;
  int clean = 0;
  for (std::uint64_t seed = 0; seed < tries; ++seed) {
    const bool merged = merge(edited(2 * seed, placing("builtin:house.fbx", -20)),
                              edited(2 * seed + 1, placing("builtin:tree.fbx", 20)));
    clean += merged;
    EXPECT_TRUE(merged || run("grouser merge p.grouser").status == 0);
    EXPECT_EQ(modelsByPlace(), houseAndTree);
    // Any JSON reader takes the result, and one that has only doubles keeps its ids.
    const Json json = Json::parse(scratch.read("p.grouser"));
    for (const Json& entity : json["entities"]) EXPECT_LT(entity["id"].get<double>(), 1e15);
  }
  EXPECT_GE(clean, tries - 1) << "two sittings pick one slot once in a hundred times";
}

TEST_F(GitMerge, RecordsThatAreAddedByHandGetIdsThatDoNotCollide) {
  const auto typing = [&](const std::string& name) -> Work {
    return [=, this](Document&) {
      Json json = Json::parse(scratch.read("p.grouser"));
      json["entities"].push_back({{"name", name}, {"block", Json::object()}});
      scratch.write("p.grouser", json.dump());
      ASSERT_TRUE(saveProject(openProject(path).value().level, path));
    };
  };
  ASSERT_TRUE(merge(typing("Ours"), typing("Theirs")));
  EXPECT_EQ(openProject(path).value().level.entities().size(), 3U);
}

TEST_F(GitMerge, IdsThatAScriptCountedUpOnBothBranchesAreToldApart) {
  const auto counting = [&](const std::string& model, double x) -> Work {
    return [=, this](Document&) {
      Json json = Json::parse(scratch.read("p.grouser"));
      const int next = json["next_id"];
      json["assets"].push_back({{"id", next}, {"path", model}});
      json["entities"].push_back({{"id", next + 1}, {"position", {x, 0, 0}}, {"model", {{"asset", next}}}});
      json["next_id"] = next + 2;
      scratch.write("p.grouser", json.dump(2));
    };
  };
  ASSERT_FALSE(merge(counting("builtin:house.fbx", -20), counting("builtin:tree.fbx", 20)));
  EXPECT_EQ(run("grouser merge p.grouser").err, "");
  EXPECT_EQ(modelsByPlace(), houseAndTree);
}

TEST_F(GitMerge, IdsThatCollideInACleanMergeAreToldApartAfterwards) {
  const auto inserting = [&](const std::string& before, const std::string& name) -> Work {
    return [=, this](Document&) {
      std::string text = scratch.read("p.grouser");
      const Json entity{{"id", Json::parse(text)["next_id"]}, {"name", name}};
      const std::size_t place = text.find(before, text.find(R"("entities")"));
      scratch.write("p.grouser", text.insert(place, before == "    {" ? entity.dump() + ",\n" : ',' + entity.dump()));
    };
  };
  ASSERT_TRUE(merge(inserting("    {", "Ours"), inserting("\n  ],", "Theirs")));
  EXPECT_THAT(errorOf(openProject(path)), HasSubstr("grouser merge"));
  EXPECT_EQ(run("grouser merge p.grouser").err, "");
  EXPECT_EQ(openProject(path).value().level.entities().size(), 3U);
  EXPECT_THAT(run("grouser merge p.grouser").err, HasSubstr("no conflict markers"));
}

TEST_F(GitMerge, RecordsWithoutIdsAreMergedOnlyWhereTheyAreSureToBeTheSame) {
  const auto typing = [&](const std::string& first, const std::string& gate) -> Work {
    return [=, this](Document&) {
      scratch.write("p.grouser", R"({"format": "grouser", "version": 2, "entities": [)" + ('\n' + first) + '\n' + gate +
                                     "\n{\"name\": \"Tower\"}]}\n");
    };
  };
  const std::string plainWall = R"({"name": "Wall"},)";
  const std::string plainGate = R"({"name": "Gate"},)";
  const Work movingGate = typing(plainWall, R"({"name": "Gate", "position": [9, 0, 0]}, // Mine.)");
  typing(plainWall, plainGate)(document);
  ASSERT_EQ(run("git commit -qam typed").status, 0);

  ASSERT_FALSE(merge(typing("", plainGate), movingGate));
  EXPECT_THAT(run("grouser merge p.grouser").err, HasSubstr("without ids"));
  EXPECT_TRUE(isInConflict(path));

  ASSERT_FALSE(merge(typing(R"({"name": "Wall", "position": [5, 0, 0]},)", plainGate), movingGate));
  EXPECT_THAT(run("grouser merge p.grouser").err, HasSubstr("p.grouser.1.bak"));
  EXPECT_THAT(scratch.read("p.grouser.1.bak"), HasSubstr("// Mine."));
  std::map<std::string, double> places;
  const Project merged = openProject(path).value();
  for (const auto& [id, entity] : merged.level.entities()) places[entity->name] = entity->position.x;
  EXPECT_EQ(places, (std::map<std::string, double>{{"Wall", 5}, {"Gate", 9}, {"Tower", 0}}));
}

TEST_F(GitMerge, TwoStrokesInOneTileAreNamedAsAConflictAndBothKept) {
  const std::array places{Vec3(20, 1, 20), Vec3(50, 1, 50)};
  ASSERT_FALSE(merge(edited(1, raising(places[0])), edited(2, raising(places[1]))));
  EXPECT_THAT(errorOf(openProject(path)), testing::AllOf(HasSubstr("conflict markers"), HasSubstr("grouser merge")));
  ASSERT_EQ(run("grouser merge p.grouser && git add -A && git commit -qm merged").err, "");
  const auto heightsOn = [&](const std::string& branch) {
    run("git checkout -q " + branch);
    const Project project = openProject(path).value();
    return Vec2(project.level.terrain()->groundAt(places[0]).y, project.level.terrain()->groundAt(places[1]).y);
  };
  const Vec2 merged = heightsOn("ours");
  EXPECT_EQ(merged, Vec2(heightsOn("ours^1").x, heightsOn("theirs").y));
  EXPECT_TRUE(glm::all(glm::greaterThan(merged, heightsOn("base") + 0.1)));
}

TEST_F(GitMerge, StrokesInNeighbouringTilesMergeCleanly) {
  ASSERT_TRUE(merge(edited(1, raising({-40, 1, 40})), edited(2, raising({40, 1, 40}))));
  const Project project = openProject(path).value();
  for (const Vec3& place : {Vec3(-40, 0, 40), Vec3(40, 0, 40)})
    EXPECT_GT(project.level.terrain()->groundAt(place).y, stage.level.terrain()->groundAt(place).y + 0.1);
}

TEST_F(GitMerge, AFieldThatBothHaveChangedIsNamedAndNeedsAChoice) {
  const auto setting = [&](double mass, const FieldPath& other, const Json& value) -> Work {
    return [=, this](Document& own) {
      ASSERT_TRUE(changeField(own, wall, {"collider", "mass"}, mass) && changeField(own, wall, other, value));
    };
  };
  ASSERT_FALSE(merge(edited(1, setting(5, {"name"}, "Wall")), edited(2, setting(7, {"position", "x"}, 3))));
  const Outcome asked = run("grouser merge p.grouser");
  EXPECT_EQ(asked.status, 1);
  EXPECT_THAT(asked.err, HasSubstr("entities.Wall.collider.mass"));
  ASSERT_EQ(run("grouser merge p.grouser --theirs").status, 0);
  const Entity merged = *openProject(path).value().level.entity(wall);
  EXPECT_EQ(std::tuple(merged.name, merged.position.x, merged.get<ColliderSettings>()->mass), std::tuple("Wall", 3, 7));
}

}  // namespace
}  // namespace grouser
