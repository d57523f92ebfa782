// What the editor's dialogs share: asking for a file, and reporting a failure.
#pragma once

#include <QMainWindow>
#include <optional>
#include <string>

#include "app/window/workspace.h"

namespace grouser {

class DialogBase {
 public:
  /// All file dialogs start in `folder`, and update it.
  DialogBase(QMainWindow& window, Workspace& workspace, QString& folder)
      : window_(window), workspace_(workspace), folder_(folder) {}

  /// Commits the text that is being typed into a field, as if the field had lost the focus.
  void finishTyping();

 protected:
  static constexpr const char* rigFilter = "Grouser rigs (*.grouser-rig)";
  static QString modelFilter();

  /// Asks for a file. Returns nothing if the user cancels.
  std::optional<std::string> choose(const QString& title, const QString& filter, bool saving,
                                    const std::string& proposed = {});
  std::optional<std::string> chooseFolder(const QString& title);
  void complain(const std::string& message);
  template <class T>
  bool succeeded(const Result<T>& result) {
    if (!result) complain(result.error());
    return result.has_value();
  }
  /// Shows the note or the error from a save. Returns whether the file was written.
  bool reportSave(const Result<std::string>& note);

  QMainWindow& window_;
  Workspace& workspace_;

 private:
  QString startingFolder() const;

  QString& folder_;
};

}  // namespace grouser
