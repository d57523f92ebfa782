#pragma once

#include <QMainWindow>
#include <vector>

#include "app/window/actions.h"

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

 protected:
  void closeEvent(QCloseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  /// Returns the last menu, which is View.
  QMenu* addActions();
  void addPanels(QMenu& viewMenu);
  void showState();

  Workspace workspace_;
  Dialogs dialogs_{*this, workspace_};
  std::vector<std::pair<QAction*, ActionRow>> actions_;
  QLabel* hint_;
  RigPanel* rig_ = nullptr;
  RoadsPanel* roads_ = nullptr;
  ProblemsPanel* problems_ = nullptr;
  QDockWidget* nodesDock_ = nullptr;
  QDockWidget* roadsDock_ = nullptr;
  QDockWidget* rigDock_ = nullptr;
  QDockWidget* inspectorDock_ = nullptr;
  ToolKind shownTool_ = ToolKind::Select;
};

}  // namespace grouser
