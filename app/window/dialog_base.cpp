#include "app/window/dialog_base.h"

#include <QFileDialog>
#include <QLineEdit>

#include "app/window/prompts.h"
#include "importers/files/files.h"
#include "importers/model/model_file.h"
#include "simcore/core/text.h"

namespace grouser {

void DialogBase::complain(const std::string& message) { tell(window_, QMessageBox::Warning, toQt(message)); }

QString DialogBase::startingFolder() const {
  const std::string& current = workspace_.document().path();
  return folder_.isEmpty() && !current.empty() ? QFileInfo(toQt(current)).path() : folder_;
}

std::optional<std::string> DialogBase::chooseFolder(const QString& title) {
  const QString chosen = QFileDialog::getExistingDirectory(&window_, title, startingFolder());
  if (chosen.isEmpty()) return {};
  return (folder_ = chosen).toStdString();
}

std::optional<std::string> DialogBase::choose(const QString& title, const QString& filter, bool saving,
                                              const std::string& proposed) {
  QFileDialog dialog(&window_, title, startingFolder(), filter + ";;All files (*)");
  dialog.setAcceptMode(saving ? QFileDialog::AcceptSave : QFileDialog::AcceptOpen);
  dialog.setFileMode(saving ? QFileDialog::AnyFile : QFileDialog::ExistingFile);
  const std::string ending = proposed.empty() ? "grouser" : fileExtension(proposed);
  if (saving) dialog.setDefaultSuffix(toQt(ending));
  if (!proposed.empty()) dialog.selectFile(toQt(proposed));
  if (dialog.exec() != QDialog::Accepted) return {};
  folder_ = QFileInfo(dialog.selectedFiles()[0]).path();
  std::string path = dialog.selectedFiles()[0].toStdString();
  if (!saving || !ending.starts_with("grouser") || fileExtension(path) == ending) return path;
  // Qt takes the ".v1" of "town.v1" for an extension and adds no default suffix, so Open would not list the file.
  path += '.' + ending;
  if (QFileInfo::exists(toQt(path)) &&
      ask(window_, toQt(fileName(path)) + " already exists.", {"Replace", "Cancel"}) == "Cancel")
    return {};
  return path;
}

void DialogBase::finishTyping() {
  auto* line = qobject_cast<QLineEdit*>(window_.focusWidget());
  if (line && line->property("id").isValid()) return line->clearFocus();  // An outliner row is being renamed.
  if (line) Q_EMIT line->editingFinished();
}

bool DialogBase::reportSave(const Result<std::string>& note) {
  if (note && !note->empty()) tell(window_, QMessageBox::Information, toQt(*note));
  return succeeded(note);
}

QString DialogBase::modelFilter() { return "Models (*." + toQt(joined(modelExtensions(), " *.")) + ")"; }

}  // namespace grouser
