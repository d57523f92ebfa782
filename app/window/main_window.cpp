#include "app/window/main_window.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>
#include <utility>

#include "editor/panels/inspector.h"
#include "editor/panels/layers_dialog.h"
#include "editor/panels/materials_panel.h"
#include "editor/panels/node_tree.h"
#include "editor/panels/outliner.h"
#include "editor/panels/problems_panel.h"
#include "editor/panels/rig_panel.h"
#include "editor/panels/roads_panel.h"
#include "editor/panels/style.h"
#include "importers/files/files.h"

namespace grouser {

MainWindow::MainWindow() : hint_(plainLabel()) {
  resize(QSize(1500, 900).boundedTo(screen()->availableSize()));
  setAcceptDrops(true);
  setCentralWidget(workspace_.viewport());
  hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  statusBar()->addWidget(hint_, 1);
  addPanels(*addActions());
  connect(&workspace_, &Workspace::changed, this, &MainWindow::showState);
  connect(&workspace_.document(), &Document::stateChanged, this, &MainWindow::showState);
  connect(workspace_.viewport(), &Viewport::filesDropped, this,
          [this](const QStringList& paths, const Pointer& pointer) { dialogs_.drop(paths, pointer); });
  showState();
}

// The panels and the viewport refer to the workspace, which as a member would go before them.
MainWindow::~MainWindow() {
  workspace_.disconnect(this);
  workspace_.document().disconnect(this);
  qDeleteAll(findChildren<QDockWidget*>());
  delete findChild<LayersDialog*>();
  delete centralWidget();
}

QMenu* MainWindow::addActions() {
  QToolBar* toolbar = addToolBar("Toolbar");
  toolbar->setMovable(false);
  toolbar->setIconSize({20, 20});
  QMenu* menu = nullptr;
  for (ActionRow& row : actionTable(*this, workspace_, dialogs_)) {
    if (!menu || menu->title() != row.menu) {
      if (menu && !toolbar->actions().back()->isSeparator()) toolbar->addSeparator();
      menu = menuBar()->addMenu(row.menu);
    }
    if (row.text.isEmpty()) {
      menu->addSeparator();
      continue;
    }
    QAction* action = menu->addAction(row.text, this, [this, run = row.run] { run(), showState(); });
    action->setObjectName(row.text);
    action->setIconText(row.text);
    action->setShortcuts(QKeySequence::listFromString(row.shortcut));
    action->setCheckable(row.isChecked != nullptr);
    if (!row.icon.isEmpty()) {
      action->setIcon(iconNamed(row.icon));
      action->setToolTip(QString("%1 (%2)").arg(row.text, action->shortcut().toString(QKeySequence::NativeText)));
      toolbar->addAction(action);
      const bool worded = row.menu == "&Tools" || row.menu == "&Play" || row.icon == "import";
      if (worded)
        static_cast<QToolButton*>(toolbar->widgetForAction(action))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }
    actions_.emplace_back(action, std::move(row));
  }
  return menu;
}

void MainWindow::addPanels(QMenu& viewMenu) {
  Document& document = workspace_.document();
  const auto dock = [&](const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
    auto* made = new QDockWidget(title, this);
    made->setObjectName(title);
    made->setWidget(panel);
    addDockWidget(area, made);
    viewMenu.addAction(made->toggleViewAction());
    return made;
  };
  auto* outliner = new Outliner(document);
  auto* nodes = new NodeTree(document);
  auto* inspector = new Inspector(document);
  rig_ = new RigPanel(document);
  roads_ = new RoadsPanel(document, workspace_.roadTool().pen);
  problems_ = new ProblemsPanel(document);
  setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
  QDockWidget* outlinerDock = dock("Outliner", outliner, Qt::LeftDockWidgetArea);
  nodesDock_ = dock("Nodes", nodes, Qt::LeftDockWidgetArea);
  inspectorDock_ = dock("Inspector", inspector, Qt::RightDockWidgetArea);
  rigDock_ = dock("Rig", rig_, Qt::RightDockWidgetArea);
  roadsDock_ = dock("Roads", roads_, Qt::LeftDockWidgetArea);
  auto* materials = new MaterialsPanel(document);
  tabifyDockWidget(inspectorDock_, rigDock_);
  tabifyDockWidget(rigDock_, dock("Materials", materials, Qt::RightDockWidgetArea));
  const auto named = [this](const char* text) { return findChild<QAction*>(text); };
  rig_->addButtons({named("Flip Forward"), named("Mirror Left"), named("Mirror Right")});
  rig_->addButtons({named("Side"), named("Top"), named("Front"), named("Test Stand")});
  tabifyDockWidget(nodesDock_, roadsDock_);
  nodesDock_->raise();
  inspectorDock_->raise();
  QDockWidget* problemsDock = dock("Problems", problems_, Qt::BottomDockWidgetArea);
  resizeDocks({problemsDock}, {110}, Qt::Vertical);
  connect(problems_, &ProblemsPanel::counted, problemsDock, [=](int count) {
    problemsDock->setWindowTitle(count > 0 ? QString("Problems (%1)").arg(count) : "Problems");
  });
  resizeDocks({outlinerDock, inspectorDock_}, {std::min(width() / 4, 330), 345}, Qt::Horizontal);
  resizeDocks({outlinerDock, nodesDock_}, {height() * 2 / 5, height() * 3 / 5}, Qt::Vertical);

  const auto showNotice = [this](const QString& reason) { statusBar()->showMessage(reason, 8000); };
  connect(inspector, &Inspector::refused, this, showNotice);
  connect(materials, &MaterialsPanel::refused, this, showNotice);
  connect(&workspace_.assetWatcher(), &AssetWatcher::reported, this, showNotice);
  connect(rig_, &RigPanel::refused, this, showNotice);
  connect(roads_, &RoadsPanel::refused, this, showNotice);
  connect(problems_, &ProblemsPanel::placeChosen, &workspace_, &Workspace::lookAt);
  connect(&document, &Document::selectionChanged, this, [this] {
    if (workspace_.document().chosenJunction()) roadsDock_->show(), roadsDock_->raise();
  });
  connect(rig_, &RigPanel::slotChosen, &workspace_, &Workspace::chooseSlot);
  connect(outliner, &QTreeWidget::itemDoubleClicked, &workspace_, &Workspace::focus);
  connect(nodes, &NodeTree::nodeClicked, this, [this](int node) { workspace_.bindTool().choose(node); });
  connect(nodes, &NodeTree::nodeHovered, this, [this](int node) {
    workspace_.bindTool().hover(node);
    if (workspace_.toolKind() == ToolKind::Bind) workspace_.refresh();
  });
}

void MainWindow::showState() {
  const Document& document = workspace_.document();
  setWindowTitle((document.path().empty() ? "Untitled" : toQt(fileName(document.path()))) + "[*] – Grouser");
  setWindowModified(document.isModified());
  hint_->setText(toQt(workspace_.hint()));
  rig_->showSlot(workspace_.bindTool().slot());
  roads_->junctionBox().showPlay(workspace_.playFrame().get());
  problems_->showPlay(workspace_.playFrame().get());
  for (const auto& [action, row] : actions_) {
    if (row.isEnabled) action->setEnabled(row.isEnabled());
    if (row.isChecked) action->setChecked(row.isChecked());
    if (row.detail) action->setText((row.text + ' ' + row.detail().replace('&', "&&")).trimmed());
  }
  const ToolKind before = std::exchange(shownTool_, workspace_.toolKind());
  if (before != shownTool_ && shownTool_ == ToolKind::Road) roadsDock_->show(), roadsDock_->raise();
  if (before != shownTool_ && shownTool_ == ToolKind::Bind) nodesDock_->raise();
  if (before == shownTool_ || (before != ToolKind::Bind && shownTool_ != ToolKind::Bind)) return;
  QDockWidget* wanted = shownTool_ == ToolKind::Bind ? rigDock_ : inspectorDock_;
  wanted->show();
  wanted->raise();
}

void MainWindow::closeEvent(QCloseEvent* event) { event->setAccepted(dialogs_.mayDiscard()); }

void MainWindow::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape) workspace_.sendKey(ToolKey::Escape);
}

// A file that is dropped on a panel goes to the middle of the view.
void MainWindow::dragEnterEvent(QDragEnterEvent* event) { event->setAccepted(event->mimeData()->hasUrls()); }

void MainWindow::dropEvent(QDropEvent* event) {
  workspace_.viewport()->takeDrop(*event, workspace_.viewport()->rect().center());
}

}  // namespace grouser
