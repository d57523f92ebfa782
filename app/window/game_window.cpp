#include "app/window/game_window.h"

#include <QGuiApplication>
#include <QScreen>
#include <QVBoxLayout>
#include <QWindow>

#include "app/window/preferences.h"
#include "editor/play/hud.h"
#include "editor/viewport/renderer.h"
#include "importers/files/files.h"

namespace grouser {

GameWindow::GameWindow(Level level, ModelLibrary models, std::string title, QWidget* parent, std::uint64_t seed)
    : QWidget(parent, Qt::Window),
      level_(std::move(level)),
      models_(std::move(models)),
      title_(title.empty() ? "Untitled" : std::move(title)),
      seed_(seed),
      viewport_(new Viewport([this] {
        // A window can take the keyboard only once it is on the screen.
        if (viewport_->framesDrawn() == 0) viewport_->takeFocus();
        return picture().value_or(LevelScene().frame(Level()));
      })),
      hasSound_(Preferences().hasSound()) {
  setWindowTitle(toQt(title_));
  setWindowModality(Qt::WindowModal);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(viewport_);
  viewport_->setQuality(Preferences().quality());
  viewport_->setSteering(true);
  viewport_->setFocus();  // A window manager gives the keyboard to this window, and not to the one that is drawn in.
  viewport_->surface()->setCursor(Qt::CrossCursor);
  // The editor needs the left button for itself. Here it is free, and a player expects it to fire.
  std::array<int, 2>& fire = bindings_.rows[static_cast<std::size_t>(Command::Fire)].keys;
  if (fire[1] == 0 && !bindings_.boundKeys().contains(-int{Qt::LeftButton})) fire[1] = -int{Qt::LeftButton};
  viewport_->setPlayKeys(bindings_.boundKeys());

  connect(viewport_, &Viewport::moved, this, [this](const Pointer& pointer) { controls_.aimPixel = pointer.pixel; });
  connect(viewport_, &Viewport::keysChanged, this, [this](const HeldKeys& keys) { controls_.keys = keys, poll(); });
  connect(viewport_, &Viewport::steered, this, [this](const Vec2& drag, double notches) {
    controls_.dragged += drag;
    controls_.wheeled += notches;
  });
  connect(viewport_, &Viewport::toolKeyPressed, this, [this](ToolKey key) {
    if (key != ToolKey::Escape) return;
    if (screen_ == Screen::Start || screen_ == Screen::Ended) return void(close());
    enter(screen_ == Screen::Playing ? Screen::Paused : Screen::Playing);
  });
  connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
    if (state != Qt::ApplicationActive && screen_ == Screen::Playing) enter(Screen::Paused);
  });
  connect(&padTimer_, &QTimer::timeout, this, &GameWindow::poll);
  padTimer_.start(30);
  restart(Screen::Start);
}

// The viewport draws from this window's members, so it must go before they do.
GameWindow::~GameWindow() {
  viewport_->disconnect(this);
  delete viewport_;
}

void GameWindow::showOnWholeScreen() {
  setGeometry(screen()->geometry());  // Without a window manager, nothing else would size it.
  showFullScreen();
}

void GameWindow::restart(Screen screen) {
  session_.reset();
  controls_.dragged = Vec2(0);
  controls_.wheeled = 0;
  session_ = std::make_unique<PlaySession>(Recording{level_, seed_}, models_, true);
  // One step lets the rules give their first objectives, which the first screen then shows.
  session_->stepOnce();
  connect(session_.get(), &PlaySession::frameReady, this, [this] {
    const bool isFirst = !frame_;
    frame_ = session_->takeFrame();
    if (isFirst && !frame_->camera)
      viewport_->setCamera(
          Camera::framing(LevelScene(level_, models_, frame_->roads).bounds().grown(10), {0, -0.75, 1}));
    if (frame_->camera) viewport_->follow();
    if (screen_ == Screen::Playing && frame_->mission.verdict != Verdict::None) enter(Screen::Ended);
    viewport_->refresh();
  });
  enter(screen);
}

void GameWindow::enter(Screen screen) {
  screen_ = screen;
  sinceEnding_.start();
  session_->setPaused(screen == Screen::Start || screen == Screen::Paused);
  // The world goes on behind the last screen, while the player's vehicle brakes.
  if (screen == Screen::Ended) session_->setInput({.brake = 1, .dragged = lastDrag_, .wheeled = controls_.wheeled});
  viewport_->refresh();
}

void GameWindow::choose(const HeldKeys& keys, const PadState& pad) {
  const auto isPressed = [&](int key, const char* button) {
    return (keys.contains(key) && !lastKeys_.contains(key)) || (pad.contains(button) && !lastPad_.contains(button));
  };
  if (screen_ == Screen::Playing) return isPressed(Qt::Key_Pause, "start") ? enter(Screen::Paused) : void();
  // A player is still pressing keys when the level ends.
  constexpr int deafMilliseconds = 1000;
  if (screen_ == Screen::Ended && !sinceEnding_.hasExpired(deafMilliseconds)) return;
  const bool goesOn = isPressed(Qt::Key_Return, "a") || isPressed(Qt::Key_Enter, "start");
  if (isPressed(Qt::Key_Backspace, "back")) {
    close();
  } else if (screen_ != Screen::Start && (isPressed(Qt::Key_R, "y") || (goesOn && screen_ == Screen::Ended))) {
    restart(Screen::Playing);
  } else if (goesOn) {
    enter(Screen::Playing);
  }
}

void GameWindow::poll() {
  const bool wasOnPad = controls_.onPad();
  const PadState pad = controls_.pollPad();
  const Input input = controls_.input(bindings_, frame_.get(), viewport_->pointerAt({}), true);
  const bool wasPlaying = screen_ == Screen::Playing;
  choose(controls_.keys, pad);
  lastKeys_ = controls_.keys;
  lastPad_ = pad;
  if (wasOnPad != controls_.onPad()) viewport_->refresh();
  session_->listen(hasSound_ ? std::optional(viewport_->camera()) : std::nullopt);
  if (!wasPlaying || screen_ != Screen::Playing) return;
  session_->setInput(input);
  lastDrag_ = input.dragged;
}

void GameWindow::addScreen(Frame& frame) const {
  const bool onPad = controls_.onPad();
  const auto say = [&](const std::string& text, int pixels, Colour colour = {}) {
    frame.captions.push_back({Caption::Centre, text, colour, pixels});
  };
  const std::string go = onPad ? "A" : "Enter", quit = onPad ? "Back: quit" : "Backspace: quit";
  constexpr Colour choiceColour = rgb(0xffe94d);
  if (screen_ == Screen::Ended) return say(go + ": play again · " + quit, 20, choiceColour);
  say(screen_ == Screen::Start ? title_ : "Paused", 44);
  for (const std::string& line : controlLines(frame, bindings_, onPad)) say(line, 18);
  say(onPad ? "Start: pause" : "Esc: pause", 18);
  say(screen_ == Screen::Start ? go + ": start · " + quit
                               : go + ": play on · " + (onPad ? "Y" : "R") + ": restart · " + quit,
      20, choiceColour);
}

std::optional<Frame> GameWindow::picture() const {
  if (!frame_) return {};
  Frame frame = *frame_;
  addHud(frame, bindings_, controls_.onPad(), level_.settings().speedUnit, false);
  if (screen_ == Screen::Start || screen_ == Screen::Paused)
    std::erase_if(frame.captions, [](const Caption& caption) { return caption.place == Caption::Centre; });
  if (screen_ != Screen::Playing) addScreen(frame);
  return frame;
}

}  // namespace grouser
