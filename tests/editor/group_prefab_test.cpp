// Prefabs that hold a whole group.
#include "editor/document/commands.h"
#include "editor/document/component_fit.h"
#include "editor/document/prefabs.h"
#include "importers/project/project_file.h"
#include "simcore/level/scenery_settings.h"
#include "tests/editor/editor_fixture.h"
#include "tests/support/checks.h"

namespace grouser {
namespace {

class GroupPrefab : public EditorFixture {
 protected:
  GroupPrefab() {
    house = stage.addBlock(Vec3(0), Vec3(4));
    const Id shed = stage.addBlock({6, 0, 0}, Vec3(2)), bin = stage.addBlock({0, 0, 5}, Vec3(1), 20);
    stage.change([&](EditBuilder& edit) {
      edit.editEntity(shed, [&](Entity& entity) { entity.parent = house, entity.name = "Shed"; });
      edit.editEntity(bin, [&](Entity& entity) { entity.parent = house, entity.name = "Bin"; });
    });
    open();
    document.select({house});
    makePrefab(document);
    placePrefab(document, level().entity(house)->prefab, {50, 0, 0});
    copy = document.selection().at(0);
  }
  Id partOf(Id top, const std::string& name) const {
    for (const Id id : level().subtree(top)) {
      if (level().entity(id)->name == name) return id;
    }
    return {};
  }
  double massOfBin(Id top) const { return level().entity(partOf(top, "Bin"))->get<ColliderSettings>()->mass; }
  void setMass(Id id, double mass) { ASSERT_EQ(errorOf(changeField(document, id, {"collider", "mass"}, mass)), ""); }

  Id house, copy;
};

TEST_F(GroupPrefab, ACopyHasAllThePartsAndKeepsItsOverridesThroughASave) {
  const Scratch scratch;
  EXPECT_EQ(level().world(partOf(copy, "Shed")).position, Vec3(56, 0, 0));
  setMass(partOf(copy, "Bin"), 70);
  setMass(level().entity(partOf(house, "Bin"))->prefab, 30);
  EXPECT_EQ(massOfBin(house), 30);
  EXPECT_EQ(massOfBin(copy), 70);
  ASSERT_EQ(errorOf(document.saveAs(scratch / "p.grouser")), "");
  const std::string saved = textOf(level());
  document.reset(openProject(scratch / "p.grouser").value());
  EXPECT_EQ(textOf(level()), saved);
  document.select({copy});
  revertToPrefab(document);
  EXPECT_EQ(massOfBin(copy), 30);
  EXPECT_EQ(level().world(copy).position, Vec3(50, 0, 0));
}

TEST_F(GroupPrefab, ApplyingCarriesMovedAddedAndDeletedPartsToOtherCopies) {
  ASSERT_EQ(errorOf(changeField(document, partOf(copy, "Bin"), {"position"}, {0, 0, 9})), "");
  document.select({partOf(copy, "Bin")});
  duplicateSelection(document);
  document.select({partOf(copy, "Shed")});
  deleteSelection(document);
  const std::string before = textOf(level());
  document.select({copy});
  applyToPrefab(document);
  EXPECT_EQ(level().world(partOf(house, "Bin")).position, Vec3(0, 0, 9));
  EXPECT_FALSE(partOf(house, "Shed"));
  EXPECT_EQ(level().subtree(house).size(), 3U);
  document.undo();
  EXPECT_EQ(textOf(level()), before);
}

TEST_F(GroupPrefab, ABlockIsOfferedOnlyTheComponentsThatCanApply) {
  for (const char* key : {"light", "breakable", "health"})
    EXPECT_TRUE(canTake(level(), *level().entity(house), key)) << key;
  for (const char* key : {"tank", "driver", "road", "water"})
    EXPECT_FALSE(canTake(level(), *level().entity(house), key)) << key;
}

}  // namespace
}  // namespace grouser
