#include <QApplication>

#include "app/verbs/verb.h"
#include "app/window/main_window.h"
#include "editor/panels/style.h"
#include "editor/viewport/renderer.h"
#include "importers/files/files.h"
#include "simcore/base/text.h"
#include "simcore/level/field_path.h"

namespace grouser {
namespace {

class EditVerb : public Verb {
 public:
  EditVerb() {
    draws = true;
    project_.source = "sample:showcase";
    project_.addTo(*this, "FILE", "A project, sample:NAME or a model, to open in the editor");
    options[0].required = false;
  }

  /// A mistyped verb should not open a window.
  Result<> checkUsage() const override {
    if (project_.source.find_first_of("./\\:") != std::string::npos || checkReadable(project_.source)) return {};
    return failure(inQuotes(project_.source) + " is neither a verb nor a file. See grouser --help.");
  }

  ExitStatus run() override {
    applyTheme();
    if (const Result<> usable = checkGraphics(); !usable) return refuse(usable.error());
    MainWindow window;
    Document& document = window.workspace().document();
    window.show();
    if (!window.dialogs().open(project_.source)) document.reset(emptyProject());
    for (const std::string& assignment : project_.assignments) {
      EditBuilder edit(document.level(), "Set " + assignment);
      if (const Result<> done = assignField(edit, assignment); !done) return refuse(done.error());
      document.apply(edit.finish());
    }
    window.workspace().viewport()->takeFocus();
    QApplication::exec();
    return Done;
  }

 private:
  ProjectArguments project_;
};

}  // namespace

std::unique_ptr<Verb> editVerb() { return std::make_unique<EditVerb>(); }

}  // namespace grouser
