#include <QSettings>
#include <string>
#include <vector>

#include <SDL.h>

#include "editor/document/catalogue.h"
#include "editor/document/commands.h"
#include "editor/document/layer_commands.h"
#include "editor/play/gamepads.h"
#include "editor/play/hud.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

TEST(Controls, AVirtualGamepadDrivesACarAndMayBeUnplugged) {
  Gamepads pads;
  const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                               SDL_CONTROLLER_BUTTON_MAX, 0);
  ASSERT_GE(device, 0) << SDL_GetError();
  SDL_Joystick* stick = SDL_JoystickOpen(device);
  EXPECT_THAT(pads.poll(), testing::IsEmpty());
  SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTX, 3000);
  EXPECT_THAT(pads.poll(), testing::IsEmpty()) << "a worn stick is at rest";

  SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTX, static_cast<Sint16>(32767 * 0.575));
  SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32767);
  SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, 1);
  const Input input = Bindings().input({}, pads.poll());
  EXPECT_NEAR(input.steer, 0.5, 0.001);
  EXPECT_EQ(input.throttle, 1);
  EXPECT_TRUE(input.fire);
  Stage stage;
  stage.addVehicle(standInCar());
  const auto play = stage.play();
  drive(*play, 2, input);
  EXPECT_LT(play->player()->state.pose.position.x, -0.5);

  SDL_JoystickClose(stick);
  SDL_JoystickDetachVirtual(device);
  EXPECT_THAT(pads.poll(), testing::IsEmpty());
  EXPECT_EQ(pads.name(), "");
}

TEST(Controls, BindingsAreKeptAndANameThatIsNoKeyLeavesTheDefault) {
  Bindings changed;
  changed.rows[0].keys = {Qt::Key_Comma, -int{Qt::BackButton}};
  changed.rows[1] = {"back", "Back", {Qt::Key_Control, 0}, "dpdown"};
  ASSERT_TRUE(changed.save());
  EXPECT_EQ(Bindings::load().rows, changed.rows);
  EXPECT_EQ(Bindings::load().input({Qt::Key_W}, {}).throttle, 0);
  EXPECT_EQ(Bindings::load().input({-int{Qt::BackButton}}, {}).throttle, 1);
  EXPECT_EQ(Bindings::load().input({}, {{"dpdown", 1}}).throttle, -1);
  QSettings file(QSettings::IniFormat, QSettings::UserScope, "grouser", "controls");
  file.clear();
  file.setValue("forward/key1", "No such key");
  EXPECT_EQ(Bindings::load().rows, Bindings().rows);
  file.clear();
}

TEST(Controls, TheHudShowsTheSpeedTheGearTheLockAndTheKeysAsBound) {
  Frame frame;
  frame.player = {{1}, BodyKind::Tank, {}, {0, 0, 10}};
  frame.readout = {3, 2140};
  frame.status = {"Tank", CameraMode::Follow, true, "Drone"};
  Bindings bindings;
  bindings.rows[static_cast<std::size_t>(Command::Fire)].keys = {-int{Qt::LeftButton}};
  addHud(frame, bindings, false, SpeedUnit::KilometresPerHour);
  std::vector<std::string> texts;
  for (const Caption& caption : frame.captions) texts.push_back(caption.text);
  EXPECT_THAT(texts, testing::IsSupersetOf(
                         {"36 km/h", "Gear 3 · 2100 rpm", "Lock: Drone", "Left click: fire", "W A S D: drive"}));
}

TEST(Layers, TheMatrixIsSymmetricAndUndoneAndALayerInUseStays) {
  Document document;
  const auto layers = [&] { return document.level().settings().layers; };
  setLayersMeet(document, vehicleLayer, cameraLayer, true);
  EXPECT_TRUE(
      filterFor(document.level().settings(), cameraLayer).meets(filterFor(document.level().settings(), vehicleLayer)));
  document.undo();
  EXPECT_FALSE(layersMeet(layers()[2], layers()[6]));

  ASSERT_TRUE(addLayer(document));
  const Id added = layers().back().id;
  setLayersMeet(document, blockLayer, added, false);
  placeItem(document, "block", Vec3(0));
  ASSERT_TRUE(changeField(document, document.selection()[0], {"collider", "layer"}, added.value));
  EXPECT_THAT(errorOf(removeLayer(document, added)), HasSubstr("\"Block\" uses"));
  EXPECT_THAT(errorOf(removeLayer(document, blockLayer)), HasSubstr("built in"));
  document.undo();
  ASSERT_TRUE(removeLayer(document, added));
  EXPECT_THAT(layers()[4].ignores, testing::IsEmpty());
}

}  // namespace
}  // namespace grouser
