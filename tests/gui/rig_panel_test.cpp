// Settling a close guess and typing a length, in the real window.
#include "editor/panels/rig_panel.h"

#include <QToolButton>

#include <gtest/gtest.h>

#include "editor/document/commands.h"
#include "tests/gui/user.h"

namespace grouser {
namespace {

TEST(RigPanel, OneClickOnAPictureSettlesTheFrontAndALengthSetsTheScale) {
  User user;
  Document& document = user.workspace().document();
  LoadedModel van = loadModel("builtin:van.fbx").value();
  std::ranges::find(van.rig.guesses, "forward", &RigGuess::what)->sure = 0.5;
  importModel(document, van, Vec3(0));
  const auto rig = [&] { return user.level().asset(document.selectedAsset())->rig; };
  auto* rival = user.window.findChild<QToolButton*>("secondAnswer");
  ASSERT_TRUE(User::waitFor([&] { return !rival->visibleRegion().isEmpty(); }));
  user.takePicture("rig-choice");
  user.click(rival);
  EXPECT_EQ(rig().forward, Axis::MinusZ);
  EXPECT_FALSE(rival->isVisible());

  user.typeInto("size", "6");
  user.press(Qt::Key_Return);
  EXPECT_NEAR(document.models().find(user.level(), document.selectedAsset())->chassis.bounds.size().z, 6, 1e-3);
  document.undo();
  document.undo();
  EXPECT_EQ(toJson(rig()), toJson(van.rig));
}

}  // namespace
}  // namespace grouser
