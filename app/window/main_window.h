// The editor's main window: the viewport, the docked panels, the menus and the status line.
#pragma once

#include <QMainWindow>
#include <vector>

#include "app/window/action_bar.h"
#include "app/window/dialogs.h"
#include "app/window/workspace.h"

class QLabel;

namespace grouser {

class ProblemsPanel;
class RigPanel;
class RoadsPanel;

class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  MainWindow();
  ~MainWindow() override;

  Workspace& workspace() { return workspace_; }
  Dialogs& dialogs() { return dialogs_; }
  /// Restores the window's geometry and dock layout from the preferences.
  void restoreLayout();
  /// Hides all the panels, or brings them back.
  void toggleMaximizedView();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void closeEvent(QCloseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  QDockWidget* addDock(const QString& title, QWidget* panel, Qt::DockWidgetArea area);
  void addSidePanels();
  void addBottomPanels();
  void addToolOptions();
  void showNotice(const QString& text);
  void showState();

  Workspace workspace_;
  Dialogs dialogs_{*this, workspace_};
  ActionBar actions_{*this, actionTable(*this, workspace_, dialogs_), [this] { showState(); }};
  QLabel* hint_;
  RigPanel* rig_ = nullptr;
  RoadsPanel* roads_ = nullptr;
  ProblemsPanel* problems_ = nullptr;
  QDockWidget* nodesDock_ = nullptr;
  QDockWidget* roadsDock_ = nullptr;
  QDockWidget* rigDock_ = nullptr;
  QDockWidget* inspectorDock_ = nullptr;
  ToolKind shownTool_ = ToolKind::Select;
  QDockWidget* timelineDock_ = nullptr;
  QDockWidget* assetsDock_ = nullptr;
  bool playOpenedTimeline_ = false;
  QByteArray layoutBeforeMaximizing_;  ///< Empty unless the view is maximized.
  bool shownPlaying_ = false;
  QByteArray usualLayout_;
};

}  // namespace grouser
