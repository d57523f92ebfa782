// Opens the dialogs that involve no file: trials, controls, collision layers, shortcuts and the command palette.
#pragma once

#include "app/window/dialog_base.h"

namespace grouser {

class ToolDialogs : public DialogBase {
 public:
  using DialogBase::DialogBase;

  /// Runs the trials on the selected vehicle, or on the player if none is selected.
  void runTrial();
  void editControls();
  void editLayers();
  void editShortcuts();
  void showPalette();
};

}  // namespace grouser
