// A level as a player sees it: the whole screen, with no panels, and with screens for the start, a pause and the end.
#pragma once

#include <QElapsedTimer>
#include <QWidget>

#include "app/window/player_controls.h"
#include "editor/play/play_session.h"
#include "editor/viewport/viewport.h"

namespace grouser {

class GameWindow : public QWidget {
  Q_OBJECT

 public:
  enum class Screen { Start, Playing, Paused, Ended };

  /// With a parent, it is a window of its own that keeps the keys from that parent while it is open.
  GameWindow(Level level, ModelLibrary models, std::string title, QWidget* parent = nullptr, std::uint64_t seed = 0);
  ~GameWindow() override;

  void showOnWholeScreen();
  Viewport& viewport() const { return *viewport_; }
  Screen shownScreen() const { return screen_; }
  /// The picture with its captions. It is null until the level is ready.
  std::optional<Frame> picture() const;

 private:
  void restart(Screen screen);
  void enter(Screen screen);
  /// Reads the keys and the gamepad. They drive during play, and otherwise choose from the screen that shows.
  void poll();
  void choose(const HeldKeys& keys, const PadState& pad);
  void addScreen(Frame& frame) const;

  Level level_;
  ModelLibrary models_;
  std::string title_;
  std::uint64_t seed_;
  Bindings bindings_ = Bindings::load();
  PlayerControls controls_;
  Viewport* viewport_;
  std::unique_ptr<PlaySession> session_;
  std::shared_ptr<const Frame> frame_;
  Screen screen_ = Screen::Start;
  QElapsedTimer sinceEnding_;
  QTimer padTimer_;
  HeldKeys lastKeys_;
  PadState lastPad_;
  Vec2 lastDrag_{0};  ///< Of the last input. The camera turns by the difference, so the last one must keep it.
  bool hasSound_;
};

}  // namespace grouser
