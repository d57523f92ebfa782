// The dialogs that write anything but the project: levels, vehicles, rigs, runs, plots, pictures and packs.
#pragma once

#include <functional>

#include "app/window/dialog_base.h"
#include "importers/model/model_file.h"

namespace grouser {

class ExportDialogs : public DialogBase {
 public:
  using DialogBase::DialogBase;

  /// Asks for a file name, and exports the level in the format that the name's extension implies.
  void exportLevel(const QString& filter, const std::string& proposed);
  void exportVehicle(Id vehicle);
  void exportGodot();
  /// Saves the rig of the selected model.
  void saveRig();
  void saveScreenshot();
  void pack();
  // These need a run.
  void saveRun();
  void exportAnimation();
  void exportFrames();
  void exportPlots();

 private:
  using Writer = std::function<Result<std::string>(const Level&, const ModelLibrary&, const OutputGuard&,
                                                   const std::string& path, ReadWatch*)>;
  /// Asks for a file name, runs `writer` on another thread, and shows the note or the error that `writer` returns.
  void write(const QString& filter, const std::string& proposed, const Writer& writer);
  void writeTo(const std::string& path, const Writer& writer);
  Recording pausedRun();
};

}  // namespace grouser
