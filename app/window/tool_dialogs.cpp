#include "app/window/tool_dialogs.h"

#include "app/window/action_bar.h"
#include "editor/panels/command_palette.h"
#include "editor/panels/controls_dialog.h"
#include "editor/panels/layers_dialog.h"
#include "editor/panels/shortcuts_dialog.h"
#include "editor/panels/trial_dialog.h"

namespace grouser {

void ToolDialogs::runTrial() {
  finishTyping();
  const Document& document = workspace_.document();
  const Id vehicle = document.selectedVehicle() ? document.selectedVehicle() : document.level().settings().player;
  succeeded(TrialSubject::from(document.level(), document.models(), vehicle).map([this](TrialSubject subject) {
    auto* dialog = window_.findChild<TrialDialog*>();
    (dialog ? dialog : new TrialDialog(window_))->start(std::move(subject), workspace_.document().outputGuard());
  }));
}

void ToolDialogs::editControls() {
  ControlsDialog dialog(window_, workspace_.playMode().bindings());
  if (dialog.exec() != QDialog::Accepted) return;
  workspace_.playMode().setBindings(dialog.bindings());
  if (!dialog.bindings().save())
    succeeded(Result<>(
        failure("The controls cannot be written to your settings folder, so they last only until Grouser closes.")));
}

void ToolDialogs::editLayers() {
  auto* dialog = window_.findChild<LayersDialog*>();
  if (!dialog) dialog = new LayersDialog(window_, workspace_.document());
  dialog->show();
  dialog->raise();
}

void ToolDialogs::editShortcuts() {
  ShortcutsDialog(window_, commandsOf(window_)).exec();
  rememberShortcuts(window_);
}

void ToolDialogs::showPalette() {
  CommandPalette palette(window_, commandsOf(window_));
  if (palette.exec() == QDialog::Accepted && palette.chosen()) palette.chosen()->trigger();
}

}  // namespace grouser
