#include "app/window/main_window.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QLineEdit>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>
#include <utility>

#include "app/window/context_menus.h"
#include "app/window/preferences.h"
#include "app/window/prompts.h"
#include "app/window/timeline_panel.h"
#include "app/window/tool_options.h"
#include "editor/panels/assets_panel.h"
#include "editor/panels/field_line.h"
#include "editor/panels/inspector.h"
#include "editor/panels/layers_dialog.h"
#include "editor/panels/materials_panel.h"
#include "editor/panels/node_tree.h"
#include "editor/panels/outliner.h"
#include "editor/panels/problems_panel.h"
#include "editor/panels/rig_panel.h"
#include "editor/panels/roads_panel.h"
#include "editor/panels/rules_panel.h"
#include "editor/panels/style.h"
#include "importers/files/files.h"

namespace grouser {
namespace {

/// Qt ignores a saved layout of another version. Raise it with each new panel, which an older layout has no place for.
constexpr int layoutVersion = 2;

/// A panel with a box above it, whose text is passed to the panel's `search`.
template <class Panel>
QWidget* withSearch(Panel* panel, const QString& name) {
  auto* search = new QLineEdit;
  search->setObjectName(name);
  search->setPlaceholderText("Search");
  search->setClearButtonEnabled(true);
  QObject::connect(search, &QLineEdit::textChanged, panel, &Panel::search);
  auto* both = new QWidget;
  auto* column = new QVBoxLayout(both);
  column->setContentsMargins({});
  column->setSpacing(2);
  column->addWidget(search);
  column->addWidget(panel);
  return both;
}

}  // namespace

MainWindow::MainWindow() : hint_(plainLabel()) {
  resize(QSize(1500, 900).boundedTo(screen()->availableSize()));
  setAcceptDrops(true);
  setCentralWidget(workspace_.viewport());
  hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  statusBar()->addWidget(hint_, 1);
  setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
  setDockOptions(dockOptions() | GroupedDragging);
  addToolOptions();
  addSidePanels();
  addBottomPanels();
  addContextMenus(*this, workspace_, dialogs_, actions_, *findChild<Outliner*>(), *findChild<AssetsPanel*>());
  qApp->installEventFilter(this);
  actions_.viewMenu().addAction("Reset Layout", this,
                                [this] { layoutBeforeMaximizing_.clear(), restoreState(usualLayout_); });
  connect(&workspace_.assetWatcher(), &AssetWatcher::reported, this, &MainWindow::showNotice);
  connect(&workspace_, &Workspace::refused, this, &MainWindow::showNotice);
  connect(&workspace_, &Workspace::changed, this, &MainWindow::showState);
  connect(&workspace_.document(), &Document::stateChanged, this, &MainWindow::showState);
  connect(workspace_.viewport(), &Viewport::filesDropped, this,
          [this](const QStringList& paths, const Pointer& pointer) { dialogs_.imports.drop(paths, pointer); });
  showState();
}

// Delete the panels and the viewport here: they refer to `workspace_`, and members are destroyed before child widgets.
MainWindow::~MainWindow() {
  qApp->removeEventFilter(this);
  workspace_.disconnect(this);
  workspace_.document().disconnect(this);
  qDeleteAll(findChildren<QDockWidget*>());
  delete findChild<ToolOptions*>();
  delete findChild<LayersDialog*>();
  delete centralWidget();
}

void MainWindow::restoreLayout() {
  const Preferences preferences;
  usualLayout_ = saveState();
  restoreGeometry(preferences.get("geometry").toByteArray());
  restoreState(preferences.get("layout").toByteArray(), layoutVersion);
}

void MainWindow::toggleMaximizedView() {
  if (!layoutBeforeMaximizing_.isEmpty())
    return void(restoreState(std::exchange(layoutBeforeMaximizing_, {}), layoutVersion));
  layoutBeforeMaximizing_ = saveState(layoutVersion);
  for (QDockWidget* dock : findChildren<QDockWidget*>()) dock->hide();
}

// Enter in a field hands the keys back to the view, once the field has taken its value.
bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
  const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
  auto* field = key == Qt::Key_Return || key == Qt::Key_Enter ? dynamic_cast<FieldLine*>(watched) : nullptr;
  if (!field || field->window() != this) return false;
  QTimer::singleShot(0, this, [this] {
    if (QWidget* focused = focusWidget()) focused->clearFocus();
    workspace_.viewport()->takeFocus();
  });
  return false;
}

void MainWindow::showNotice(const QString& text) { notice(*this, text); }

QDockWidget* MainWindow::addDock(const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
  auto* dock = new QDockWidget(title, this);
  dock->setObjectName(title);
  dock->setWidget(panel);
  addDockWidget(area, dock);
  actions_.viewMenu().addAction(dock->toggleViewAction());
  // Hide the title bar of a tabbed dock, since its tab already shows the title.
  const auto showTitle = [this, dock] {
    const bool tabbed = !dock->isFloating() && !tabifiedDockWidgets(dock).isEmpty();
    if (tabbed == (dock->titleBarWidget() != nullptr)) return;
    if (dock->titleBarWidget()) dock->titleBarWidget()->deleteLater();
    dock->setTitleBarWidget(tabbed ? new QWidget : nullptr);
  };
  connect(dock, &QDockWidget::visibilityChanged, dock, showTitle, Qt::QueuedConnection);
  connect(dock, &QDockWidget::topLevelChanged, dock, showTitle, Qt::QueuedConnection);
  return dock;
}

void MainWindow::addToolOptions() {
  addToolBarBreak();
  QToolBar* bar = addToolBar("Tool options");
  bar->setObjectName("Tool options");
  bar->setMovable(false);
  auto* options =
      new ToolOptions(workspace_, actions_.named({"Move", "Rotate", "Scale", "Local", "Snap", "Keep to Ground"}));
  options->setContentsMargins(4, 0, 0, 0);
  bar->addWidget(options);
  connect(options, &ToolOptions::refused, this, &MainWindow::showNotice);
}

void MainWindow::addSidePanels() {
  Document& document = workspace_.document();
  auto* outliner = new Outliner(document);
  auto* nodes = new NodeTree(document);
  auto* inspector = new Inspector(document);
  auto* materials = new MaterialsPanel(document);
  rig_ = new RigPanel(document);
  rig_->addButtons(actions_.named({"Flip Forward", "Mirror Left", "Mirror Right"}));
  rig_->addButtons(actions_.named({"Side", "Top", "Front", "Test Stand"}));
  roads_ = new RoadsPanel(document, workspace_.roadTool().pen);

  QDockWidget* outlinerDock = addDock("Outliner", withSearch(outliner, "search"), Qt::LeftDockWidgetArea);
  auto* assets = new AssetsPanel(document);
  assetsDock_ = addDock("Assets", withSearch(assets, "search assets"), Qt::LeftDockWidgetArea);
  nodesDock_ = addDock("Nodes", nodes, Qt::LeftDockWidgetArea);
  roadsDock_ = addDock("Roads", roads_, Qt::LeftDockWidgetArea);
  inspectorDock_ = addDock("Inspector", inspector, Qt::RightDockWidgetArea);
  rigDock_ = addDock("Rig", rig_, Qt::RightDockWidgetArea);
  auto* rules = new RulesPanel(document);
  QDockWidget* rulesDock = addDock("Rules", rules, Qt::RightDockWidgetArea);
  tabifyDockWidget(inspectorDock_, rulesDock);
  tabifyDockWidget(rulesDock, rigDock_);
  tabifyDockWidget(rigDock_, addDock("Materials", materials, Qt::RightDockWidgetArea));
  tabifyDockWidget(assetsDock_, roadsDock_);
  tabifyDockWidget(roadsDock_, nodesDock_);
  assetsDock_->raise();
  inspectorDock_->raise();
  resizeDocks({outlinerDock, inspectorDock_}, {240, 335}, Qt::Horizontal);
  resizeDocks({outlinerDock, assetsDock_}, {2 * height() / 5, 3 * height() / 5}, Qt::Vertical);

  connect(assets, &AssetsPanel::chosen, this,
          [this](const QString& key) { dialogs_.imports.place(key.toStdString()); });
  connect(inspector, &Inspector::refused, this, &MainWindow::showNotice);
  connect(rules, &RulesPanel::refused, this, &MainWindow::showNotice);
  connect(rules, &RulesPanel::asked, rulesDock, [rulesDock] { rulesDock->show(), rulesDock->raise(); });
  connect(materials, &MaterialsPanel::refused, this, &MainWindow::showNotice);
  connect(rig_, &RigPanel::refused, this, &MainWindow::showNotice);
  connect(rig_, &RigPanel::asked, rigDock_, &QDockWidget::raise);
  connect(roads_, &RoadsPanel::refused, this, &MainWindow::showNotice);
  connect(&document, &Document::selectionChanged, this, [this] {
    if (workspace_.document().chosenJunction()) roadsDock_->show(), roadsDock_->raise();
  });
  connect(rig_, &RigPanel::slotChosen, &workspace_, &Workspace::chooseSlot);
  connect(outliner, &QTreeWidget::itemDoubleClicked, this, [this](QTreeWidgetItem*, int clicked) {
    if (clicked == 0) workspace_.focus();
  });
  connect(nodes, &NodeTree::nodeClicked, this, [this](int node) { workspace_.bindTool().choose(node); });
  connect(nodes, &NodeTree::nodeHovered, this, [this](int node) {
    workspace_.bindTool().hover(node);
    if (workspace_.toolKind() == ToolKind::Bind) workspace_.refresh();
  });
}

void MainWindow::addBottomPanels() {
  problems_ = new ProblemsPanel(workspace_.document());
  QDockWidget* problemsDock = addDock("Problems", problems_, Qt::BottomDockWidgetArea);
  timelineDock_ =
      addDock("Timeline",
              new TimelinePanel(workspace_, actions_.named({"Discard Take", "Replay", "Save Run…", "Export Plots…"})),
              Qt::BottomDockWidgetArea);
  tabifyDockWidget(problemsDock, timelineDock_);
  resizeDocks({problemsDock}, {std::max(height() / 5, 175)}, Qt::Vertical);
  // These two stay closed until they are wanted, which leaves the view its full height.
  for (QDockWidget* dock : {problemsDock, timelineDock_}) {
    dock->hide();
    auto* button = new QToolButton;
    button->setObjectName("show " + dock->objectName());
    button->setText(dock->windowTitle());
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    button->setFixedWidth(fontMetrics().horizontalAdvance("Problems (000)") + 12);
    connect(dock, &QWidget::windowTitleChanged, button, &QToolButton::setText);
    connect(button, &QToolButton::clicked, dock,
            [dock] { dock->setVisible(dock->visibleRegion().isEmpty()), dock->raise(); });
    statusBar()->addPermanentWidget(button);
  }
  connect(problems_, &ProblemsPanel::counted, problemsDock, [=](int count) {
    problemsDock->setWindowTitle(count > 0 ? QString("Problems (%1)").arg(count) : "Problems");
  });
  connect(problems_, &ProblemsPanel::placeChosen, &workspace_, &Workspace::lookAt);
  connect(problems_, &ProblemsPanel::locateChosen, this,
          [this](const QString& file) { dialogs_.project.locate(file.toStdString()); });
}

void MainWindow::showState() {
  const Document& document = workspace_.document();
  setWindowTitle((document.path().empty() ? "Untitled" : toQt(fileName(document.path()))) + "[*] – Grouser");
  setWindowModified(document.isModified());
  hint_->setText(toQt(workspace_.hint()));
  rig_->showSlot(workspace_.bindTool().slot());
  roads_->junctionBox().showPlay(workspace_.playMode().frame().get());
  problems_->showPlay(workspace_.playMode().frame().get());
  actions_.showState(workspace_.playMode().isPlaying());
  if (std::exchange(shownPlaying_, workspace_.playMode().isPlaying()) != workspace_.playMode().isPlaying()) {
    if (shownPlaying_ && layoutBeforeMaximizing_.isEmpty()) {
      playOpenedTimeline_ = timelineDock_->isHidden();
      timelineDock_->show();
      timelineDock_->raise();
    } else if (std::exchange(playOpenedTimeline_, false)) {
      timelineDock_->hide();
    }
  }
  const ToolKind before = std::exchange(shownTool_, workspace_.toolKind());
  if (!layoutBeforeMaximizing_.isEmpty()) return;
  if (before != shownTool_ && (before == ToolKind::Road || before == ToolKind::Bind)) assetsDock_->raise();
  if (before != shownTool_ && shownTool_ == ToolKind::Road) roadsDock_->show(), roadsDock_->raise();
  if (before != shownTool_ && shownTool_ == ToolKind::Bind) nodesDock_->raise();
  if (before == shownTool_ || (before != ToolKind::Bind && shownTool_ != ToolKind::Bind)) return;
  QDockWidget* wanted = shownTool_ == ToolKind::Bind ? rigDock_ : inspectorDock_;
  wanted->show();
  wanted->raise();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  event->setAccepted(dialogs_.project.mayDiscard());
  if (!event->isAccepted()) return;
  workspace_.setTool(ToolKind::Select);
  if (!layoutBeforeMaximizing_.isEmpty()) toggleMaximizedView();
  Preferences preferences;
  preferences.set("geometry", saveGeometry());
  preferences.set("layout", saveState(layoutVersion));
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape) workspace_.sendKey(ToolKey::Escape);
}

// Accept files that are dropped on a panel too. They are placed in the middle of the view.
void MainWindow::dragEnterEvent(QDragEnterEvent* event) { event->setAccepted(event->mimeData()->hasUrls()); }

void MainWindow::dropEvent(QDropEvent* event) {
  workspace_.viewport()->takeDrop(*event, workspace_.viewport()->rect().center());
}

}  // namespace grouser
