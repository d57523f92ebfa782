// Message boxes, status line notices and progress dialogs.
#pragma once

#include <QMainWindow>
#include <QMessageBox>
#include <functional>
#include <optional>

#include "importers/files/files.h"
#include "importers/model/model_file.h"

namespace grouser {

/// Shows a modal message box. Returns the QMessageBox::StandardButton that was pressed.
int tell(QWidget& window, QMessageBox::Icon icon, const QString& text,
         QMessageBox::StandardButtons buttons = QMessageBox::Ok);

/// Asks a question with one button for each answer, and returns the chosen answer. Esc chooses the last answer. Enter
/// chooses `usual`, or the last answer if `usual` is empty.
QString ask(QWidget& window, const QString& text, const QStringList& answers, const QString& usual = {});
/// Shows `text` in the status line for a few seconds.
void notice(QMainWindow& window, const QString& text);

/// Runs `work` on another thread, and shows a progress dialog if it is slow. Returns false if the user cancelled.
bool workWithProgress(QWidget& window, const QString& doing, const std::function<void(ReadWatch*)>& work);

/// Like `workWithProgress`, but returns the result of `work`, or an empty optional if the user cancelled.
template <class Work>
auto withProgress(QWidget& window, const QString& doing, const Work& work) {
  std::optional<decltype(work(nullptr))> result;
  if (!workWithProgress(window, doing, [&](ReadWatch* watch) { result = work(watch); })) result.reset();
  return result;
}

template <class T>
std::optional<Result<T>> readWithProgress(QWidget& window, const std::string& path,
                                          Result<T> (*read)(const std::string&, ReadWatch*)) {
  return withProgress(window, "Reading " + toQt(fileName(path)), [&](ReadWatch* watch) { return read(path, watch); });
}

}  // namespace grouser
