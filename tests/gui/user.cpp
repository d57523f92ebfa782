#include "tests/gui/user.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QProgressDialog>
#include <QScreen>
#include <QTest>
#include <QToolBar>
#include <QWindow>
#include <memory>

#include <gtest/gtest.h>

#include "editor/panels/assets_panel.h"
#include "editor/panels/outliner.h"
#include "importers/files/files.h"

namespace grouser {

User::User() {
  window.show();
  EXPECT_TRUE(QTest::qWaitForWindowExposed(&window));
  activate();
  QObject::connect(&watch_, &QTimer::timeout, &window, [this] {
    QWidget* dialog = QApplication::activeModalWidget();
    // Whether progress is shown depends on the machine's speed.
    if (!dialog || qobject_cast<QProgressDialog*>(dialog)) return;
    if (!replies_.empty() && replies_.front()(dialog)) {
      replies_.erase(replies_.begin());
    } else {
      const auto* box = qobject_cast<QMessageBox*>(dialog);
      ADD_FAILURE() << "An unexpected dialog: " << (box ? box->text() : dialog->windowTitle()).toStdString();
      dialog->close();
    }
  });
  watch_.start(50);
}

// With no window manager, nothing gives the keyboard back after a dialog.
void User::activate() {
  if (window.isActiveWindow()) return;
  window.activateWindow();
  EXPECT_TRUE(waitFor([&] { return window.isActiveWindow(); }));
}

bool User::waitFor(const std::function<bool()>& condition) { return QTest::qWaitFor(condition, 30000); }

void User::press(int key, Qt::KeyboardModifiers modifiers) {
  activate();
  QTest::keyClick(QGuiApplication::focusWindow(), static_cast<Qt::Key>(key), modifiers);
}

void User::hold(int key, bool down) {
  EXPECT_TRUE(waitFor([&] { return QGuiApplication::focusWindow() == viewport().surface(); }));
  QTest::keyEvent(down ? QTest::Press : QTest::Release, QGuiApplication::focusWindow(), static_cast<Qt::Key>(key));
}

void User::click(QWidget* widget, std::optional<QPoint> at) {
  ASSERT_TRUE(widget && waitFor([&] { return widget->isVisible(); }));
  QCoreApplication::processEvents();
  QWidget* top = widget->window();
  QTest::mouseClick(top->windowHandle(), Qt::LeftButton, {}, widget->mapTo(top, at.value_or(widget->rect().center())));
}

void User::clickRow(QTreeWidgetItem* row) {
  ASSERT_TRUE(row);
  row->treeWidget()->scrollToItem(row);
  click(row->treeWidget()->viewport(), row->treeWidget()->visualItemRect(row).center());
}

void User::clickToolbar(const QString& action) {
  click(window.findChild<QToolBar*>()->widgetForAction(window.findChild<QAction*>(action)));
}

QWidget* User::shownWidget(const QString& name) {
  QCoreApplication::processEvents();
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  const QList<QWidget*> found = window.findChildren<QWidget*>(name);
  const auto shown =
      std::ranges::find_if(found, [](const QWidget* widget) { return !widget->visibleRegion().isEmpty(); });
  return shown != found.end() ? *shown : found.value(0);
}

void User::choose(const QString& field, const QString& choice) {
  auto* list = qobject_cast<QComboBox*>(shownWidget(field));
  ASSERT_TRUE(list && list->findText(choice) >= 0);
  list->setCurrentText(choice);
  Q_EMIT list->activated(list->currentIndex());
}

void User::typeInto(const QString& field, const QString& text) {
  QWidget* editor = shownWidget(field);
  ASSERT_TRUE(editor);
  click(qobject_cast<QLineEdit*>(editor) ? editor : editor->findChild<QLineEdit*>());
  EXPECT_TRUE(waitFor([&] { return QGuiApplication::focusWindow() == window.windowHandle(); }));
  press(Qt::Key_A, Qt::ControlModifier);
  for (const QChar letter : text) QTest::keyClick(window.windowHandle(), letter.toLatin1());
}

QPoint User::pixelOf(const Vec3& point) {
  const Pointer pointer = viewport().pointerAt({});
  const Vec2 pixel = pointer.camera.project(point, pointer.screen).value();
  const QPoint place = QPointF(pixel.x, pixel.y).toPoint();
  EXPECT_TRUE(viewport().rect().contains(place)) << point.x << ", " << point.y << ", " << point.z << " is out of view";
  return place;
}

void User::clickAt(const Vec3& point) {
  QTest::mouseMove(viewport().surface(), pixelOf(point));
  QTest::mouseClick(viewport().surface(), Qt::LeftButton, {}, pixelOf(point));
}

void User::drag(const QPoint& from, const QPoint& to, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
  QWindow* surface = viewport().surface();
  QTest::mousePress(surface, button, modifiers, from);
  for (const QPoint& point : {(from + to) / 2, to}) QTest::mouseMove(surface, point);
  QTest::mouseRelease(surface, button, modifiers, to);
}

void User::turnWheel(int notches) {
  const QPointF middle = viewport().rect().center();
  QWheelEvent event(middle, viewport().mapToGlobal(middle), {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase, false);
  QCoreApplication::sendEvent(viewport().surface(), &event);
}

void User::dropFile(const std::string& path, const Vec3& point) {
  QMimeData data;
  data.setUrls({QUrl::fromLocalFile(toQt(path))});
  drop(data, point);
}

void User::dropAsset(const QString& name, const Vec3& point) {
  const auto* assets = window.findChild<AssetsPanel*>();
  const std::unique_ptr<QMimeData> data(
      assets->model()->mimeData({assets->indexFromItem(assets->findItems(name, {}).at(0))}));
  const std::size_t before = level().entities().size();
  drop(*data, point);
  EXPECT_TRUE(waitFor([&] { return level().entities().size() > before; }));
}

QTreeWidgetItem* User::outlinerRow(const QString& text) {
  return window.findChild<Outliner*>()->findItems(text, Qt::MatchRecursive).value(0);
}

void User::takePicture(const QString& name) {
  if (qEnvironmentVariableIsEmpty("GROUSER_PICTURES")) return;
  QTest::qWait(1200);
  EXPECT_TRUE(window.screen()
                  ->grabWindow(window.winId())
                  .save(qEnvironmentVariable("GROUSER_PICTURES") + '/' + name + ".jpg", nullptr, 72));
}

void User::willReply(const std::function<void(QWidget*)>& reply) {
  replies_.emplace_back([reply](QWidget* dialog) {
    reply(dialog);
    return true;
  });
}

void User::drop(const QMimeData& data, const Vec3& point) {
  const QPoint at = viewport().mapTo(&window, pixelOf(point));
  QDragEnterEvent enter(at, Qt::CopyAction, &data, Qt::LeftButton, {});
  QDropEvent drop(at, Qt::CopyAction, &data, Qt::LeftButton, {});
  QCoreApplication::sendEvent(window.windowHandle(), &enter);
  QCoreApplication::sendEvent(window.windowHandle(), &drop);
}

void User::willChooseFile(const std::string& path) {
  replies_.emplace_back([path](QWidget* dialog) {
    if (!qobject_cast<QFileDialog*>(dialog)) return false;
    auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
    EXPECT_TRUE(QTest::qWaitForWindowExposed(dialog));
    // Typed letter by letter, it would bring up the list of completions, which may take the Return.
    name->setText(toQt(path));
    QTest::keyClick(name, Qt::Key_Return);
    return true;
  });
}

void User::willAnswer(QMessageBox::StandardButton button) {
  replies_.emplace_back([this, button](QWidget* dialog) {
    auto* box = qobject_cast<QMessageBox*>(dialog);
    if (!box || !box->button(button)) return false;
    lastMessage = box->text().toStdString();
    QTest::mouseClick(box->button(button), Qt::LeftButton);
    return true;
  });
}

void User::willPress(const QString& answer) {
  replies_.emplace_back([this, answer](QWidget* dialog) {
    auto* button = dialog->findChild<QAbstractButton*>(answer);
    if (!button) return false;
    lastMessage = qobject_cast<QMessageBox*>(dialog)->text().toStdString();
    QTest::mouseClick(button, Qt::LeftButton);
    return true;
  });
}

void User::playFor(double seconds) {
  ASSERT_TRUE(waitFor([&] { return workspace().playMode().frame() != nullptr; }));
  const std::int64_t until = workspace().playMode().frame()->step + std::llround(seconds * stepsPerSecond);
  ASSERT_TRUE(waitFor([&] { return workspace().playMode().frame()->step >= until; }));
}

}  // namespace grouser
