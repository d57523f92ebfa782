// The default verb: opens the editor's window.
#include <QApplication>
#include <QMessageBox>
#include <QTimer>

#include "app/verbs/verb.h"
#include "app/window/main_window.h"
#include "app/window/preferences.h"
#include "app/window/termination.h"
#include "editor/panels/style.h"
#include "editor/viewport/renderer.h"
#include "importers/files/files.h"
#include "simcore/core/text.h"
#include "simcore/level/field_path.h"

namespace grouser {
namespace {

/// Reports a failure in a message box too, since a user who started the editor from a menu sees no standard error. The
/// box closes after a timeout, so that it cannot block a script.
ExitStatus refuseAloud(const std::string& message) {
  refuse(message);
  QMessageBox box(QMessageBox::Critical, "Grouser", toQt(message));
  QTimer::singleShot(std::chrono::seconds(10), &box, &QDialog::reject);
  box.exec();
  return Refused;
}

class EditVerb : public Verb {
 public:
  EditVerb() {
    help = "Open the editor";
    draws = true;
    project_.addTo(*this, "FILE", "A project, sample:NAME or a model, to open in the editor");
    options[0].required = false;
  }

  /// A mistyped verb should not open a window.
  Result<> checkUsage() const override {
    if (project_.source.empty() || project_.source.find_first_of("./\\:") != std::string::npos ||
        checkReadable(project_.source))
      return {};
    return failure(inQuotes(project_.source) + " is neither a verb nor a file. See grouser --help.");
  }

  ExitStatus run() override {
    Preferences preferences;
    applyTheme(preferences.get("light_theme").toBool());
    if (const Result<> usable = checkGraphics(preferences.quality()); !usable) return refuseAloud(usable.error());
    MainWindow window;
    window.workspace().viewport()->setQuality(preferences.quality());
    Document& document = window.workspace().document();
    const TerminationWatch termination([&] {
      if (const Result<> kept = window.dialogs().project.keepUnsavedWork(); !kept) refuse(kept.error());
    });
    window.restoreLayout();
    window.show();
    const bool recovered = window.dialogs().project.offerRecovery();
    if (!recovered && !window.dialogs().project.open(project_.source.empty() ? "sample:showcase" : project_.source))
      document.reset(emptyProject());
    for (const std::string& assignment : recovered ? std::vector<std::string>() : project_.assignments) {
      EditBuilder edit(document.level(), "Set " + assignment);
      if (const Result<> done = assignField(edit, assignment); !done) return refuse(done.error());
      document.apply(edit.finish());
    }
    window.workspace().viewport()->takeFocus();
    if (!recovered && project_.source.empty() && project_.assignments.empty())
      QTimer::singleShot(0, &window, [&] { window.dialogs().project.showStartPage(); });
    QApplication::exec();
    return Done;
  }

 private:
  ProjectArguments project_;
};

}  // namespace

std::unique_ptr<Verb> editVerb() { return std::make_unique<EditVerb>(); }

}  // namespace grouser
