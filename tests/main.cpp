#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

#include <gtest/gtest.h>

#include "editor/panels/style.h"
#include "editor/viewport/renderer.h"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  // Only the tests whose names start with Gui need a display.
  if (qEnvironmentVariableIsEmpty("DISPLAY")) qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("ALSOFT_DRIVERS", "null");  // The tests make no noise.
  grouser::prepareGraphics();
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  const QApplication application(argc, argv);
  const QTemporaryDir preferences;
  QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, preferences.path());
  qputenv("XDG_DATA_HOME", preferences.filePath("data").toLocal8Bit());
  grouser::applyTheme();
  return RUN_ALL_TESTS();
}
