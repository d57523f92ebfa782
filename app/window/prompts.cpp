#include "app/window/prompts.h"

#include <QProgressBar>
#include <QProgressDialog>
#include <QPushButton>
#include <QStatusBar>
#include <QTimer>
#include <chrono>
#include <future>

#include "editor/panels/style.h"

namespace grouser {

int tell(QWidget& window, QMessageBox::Icon icon, const QString& text, QMessageBox::StandardButtons buttons) {
  QMessageBox box(icon, "Grouser", text, buttons, &window);
  box.setTextFormat(Qt::PlainText);
  return box.exec();
}

QString ask(QWidget& window, const QString& text, const QStringList& answers, const QString& usual) {
  QMessageBox box(QMessageBox::Question, "Grouser", text, QMessageBox::NoButton, &window);
  box.setTextFormat(Qt::PlainText);
  for (const QString& answer : answers) {
    QPushButton* button = box.addButton(answer, QMessageBox::ActionRole);
    button->setObjectName(answer);
    if (answer == answers.back()) box.setEscapeButton(button);
    if (answer == (usual.isEmpty() ? answers.back() : usual)) box.setDefaultButton(button);
  }
  box.exec();
  return box.clickedButton() ? box.clickedButton()->objectName() : answers.back();
}

void notice(QMainWindow& window, const QString& text) { window.statusBar()->showMessage(text.trimmed(), 8000); }

bool workWithProgress(QWidget& window, const QString& doing, const std::function<void(ReadWatch*)>& work) {
  ReadWatch watch;
  std::future<void> done = std::async(std::launch::async, work, &watch);
  if (done.wait_for(std::chrono::milliseconds(400)) != std::future_status::ready) {
    QProgressDialog dialog({}, "Cancel", 0, 100, &window);
    dialog.setWindowTitle("Grouser");
    dialog.setLabel(plainLabel(doing + "…"));
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &dialog, [&] {
      done.wait_for(std::chrono::seconds(0)) == std::future_status::ready
          ? dialog.accept()
          : dialog.findChild<QProgressBar*>()->setValue(static_cast<int>(100 * watch.progress));
    });
    poll.start(30);
    watch.cancelled = dialog.exec() != QDialog::Accepted;
  }
  done.get();
  return !watch.cancelled;
}

}  // namespace grouser
