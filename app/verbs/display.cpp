#include "app/verbs/display.h"

#include <cstdlib>
#include <string>

#include "app/verbs/verb.h"
#include "editor/sound/mixer.h"
#include "editor/viewport/renderer.h"

namespace grouser {
namespace {

const char* const displayNeeded =
    "The editor and `render` need a display. Without a screen, put xvfb-run before the command.";

void exitIfFatal(QtMsgType type, const QMessageLogContext& /*context*/, const QString& text) {
  static std::string first;
  if (first.empty()) first = text.trimmed().toStdString();
  if (type == QtFatalMsg) std::_Exit(refuse(displayNeeded + (" Qt says: " + first)));
}

}  // namespace

Result<std::unique_ptr<QApplication>> connectToDisplay(int& argc, char** argv) {
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
  if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY"))
    return failure(displayNeeded);
#endif
  prepareGraphics();
  Mixer::muteDriverMessages();
  const QtMessageHandler usual = qInstallMessageHandler(exitIfFatal);
  auto application = std::make_unique<QApplication>(argc, argv);
  qInstallMessageHandler(usual);
  QApplication::setDesktopFileName("grouser");
  return application;
}

}  // namespace grouser
