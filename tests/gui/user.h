#pragma once

#include <QMessageBox>
#include <QMimeData>
#include <QTreeWidget>
#include <functional>

#include "app/window/main_window.h"

namespace grouser {

/// Works the real window through mouse and key events, which enter where the window system's would.
class User {
 public:
  User();

  Workspace& workspace() { return window.workspace(); }
  const Level& level() { return workspace().document().level(); }
  Viewport& viewport() { return *workspace().viewport(); }

  void press(int key, Qt::KeyboardModifiers modifiers = {});
  void hold(int key, bool down);
  void click(QWidget* widget, std::optional<QPoint> at = {});
  void clickRow(QTreeWidgetItem* row);
  void clickToolbar(const QString& action);
  /// Replaces the text of the first box within an inspector's field, without pressing Enter.
  void typeInto(const QString& field, const QString& text);
  /// Chooses from an inspector's list.
  void choose(const QString& field, const QString& choice);
  /// The widget of that name that can be seen. The inspector and the Rules panel may each have one.
  QWidget* shownWidget(const QString& name);

  /// Where a point of the scene is in the viewport.
  QPoint pixelOf(const Vec3& point);
  void clickAt(const Vec3& point);
  void drag(const QPoint& from, const QPoint& to, Qt::MouseButton button = Qt::LeftButton,
            Qt::KeyboardModifiers modifiers = {});
  void turnWheel(int notches);
  void dropFile(const std::string& path, const Vec3& point);
  /// Drags the Assets panel's item of that name into the view.
  void dropAsset(const QString& name, const Vec3& point);
  QTreeWidgetItem* outlinerRow(const QString& text);
  /// Saves the window as NAME.jpg, if GROUSER_PICTURES names a folder.
  void takePicture(const QString& name);

  // Dialogs block, so what to do in each is said before the action that opens it.
  void willChooseFile(const std::string& path);
  void willAnswer(QMessageBox::StandardButton button);
  void willPress(const QString& answer);
  void willReply(const std::function<void(QWidget*)>& reply);
  bool answeredAll() const { return replies_.empty(); }

  /// Waits until the condition holds. False if it has not within half a minute.
  static bool waitFor(const std::function<bool()>& condition);
  void playFor(double seconds);

  MainWindow window;
  std::string lastMessage;

 private:
  void activate();
  void drop(const QMimeData& data, const Vec3& point);

  std::vector<std::function<bool(QWidget*)>> replies_;
  QTimer watch_;
};

}  // namespace grouser
