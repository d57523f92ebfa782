// The dialogs that bring a model, a rig, a map, OpenDRIVE roads or a heightmap into the open level.
#pragma once

#include "app/window/project_dialogs.h"

namespace grouser {

struct ImportedMap;

class ImportDialogs : public DialogBase {
 public:
  /// `project` opens a project or a run that is dropped on the view.
  ImportDialogs(QMainWindow& window, Workspace& workspace, QString& folder, ProjectDialogs& project)
      : DialogBase(window, workspace, folder), project_(project) {}

  void chooseAndImport();
  void import(const std::string& path, const Vec3& position);
  void drop(const QStringList& paths, const Pointer& pointer);
  /// Places the catalogue item `key` at `position`, or by default in the middle of the view.
  void place(const std::string& key, const std::optional<Vec3>& position = {});
  void chooseGroundTexture();
  /// Makes a ground material of an image, and takes up the Paint brush with it.
  void paintWith(const std::string& path);
  /// Asks for a file and imports it: an OpenStreetMap file if `map`, otherwise a heightmap.
  void chooseAndImportPlace(bool map);
  void importMap(const std::string& path);
  void chooseAndImportOpenDrive();
  void importOpenDrive(const std::string& path);
  void importHeightmap(const std::string& path);
  /// Replaces the rig of the selected model.
  void loadRig();

 private:
  /// Makes the import one undo step, and shows its roads and its report.
  void applyImport(const ImportedMap& imported);

  ProjectDialogs& project_;
};

}  // namespace grouser
