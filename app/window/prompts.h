#pragma once

#include <QMainWindow>
#include <QMessageBox>
#include <functional>
#include <optional>

#include "importers/files/files.h"
#include "importers/model/model_file.h"

namespace grouser {

/// Returns the button that was pressed.
int tell(QWidget& window, QMessageBox::Icon icon, const QString& text,
         QMessageBox::StandardButtons buttons = QMessageBox::Ok);

/// A question with buttons of its own. Returns the text of the one that was pressed. Esc gives the last, and so does
/// Enter unless `usual` names another.
QString ask(QWidget& window, const QString& text, const QStringList& answers, const QString& usual = {});
/// In the status line, for a while.
void notice(QMainWindow& window, const QString& text);

/// Runs `work` on another thread. If that takes a while, it shows the progress and a Cancel button. Returns false if
/// that was pressed.
bool workWithProgress(QWidget& window, const QString& doing, const std::function<void(ReadWatch*)>& work);

/// The same for work with a result, of which a cancelled one has none.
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
