#include "editor/document/hitching.h"

#include "editor/document/catalogue.h"
#include "simcore/level/car_settings.h"
#include "tests/editor/editor_fixture.h"

namespace grouser {
namespace {

using Hitching = EditorFixture;

TEST_F(Hitching, ATrailerIsCoupledToTheNearestVehicleInOneUndoStep) {
  open();
  std::vector<Id> added;
  for (const auto& [model, z] : {std::pair("car", 60), {"tractor_unit", 0}, {"semi_trailer", -20}}) {
    ASSERT_EQ(errorOf(placeItem(document, std::string("builtin:") + model + ".fbx", {0, 0, z})), "");
    added.push_back(document.selection().at(0));
  }
  EXPECT_EQ(level().settings().player, added[1]) << "A trailer does not become the player";
  const std::string before = textOf(level());
  ASSERT_EQ(errorOf(coupleSelection(document)), "");
  EXPECT_EQ(level().entity(added[2])->get<TrailerSettings>()->hitch.towedBy, added[1]);
  // The fifth wheel is 1.48 m behind the middle of the tractor's wheels, and the kingpin 7.7 m ahead of the trailer's.
  EXPECT_NEAR(level().entity(added[2])->position.z, -9.18, 0.03);
  const Simulation played(level(), document.models());
  EXPECT_LT(glm::distance(played.actor(added[2])->state.pose.position, level().entity(added[2])->position), 0.002);

  document.select({added[1]});
  ASSERT_EQ(errorOf(uncoupleSelection(document)), "");
  EXPECT_FALSE(level().entity(added[2])->get<TrailerSettings>()->hitch.towedBy);
  EXPECT_NE(errorOf(uncoupleSelection(document)), "");
  document.undo();
  document.undo();
  EXPECT_EQ(textOf(level()), before);
}

}  // namespace
}  // namespace grouser
