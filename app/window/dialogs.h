// The editor's commands that need a dialog or a message box, by their job.
#pragma once

#include "app/window/export_dialogs.h"
#include "app/window/import_dialogs.h"
#include "app/window/project_dialogs.h"
#include "app/window/tool_dialogs.h"

namespace grouser {

struct Dialogs {
  Dialogs(QMainWindow& window, Workspace& workspace)
      : project(window, workspace, lastFolder),
        imports(window, workspace, lastFolder, project),
        exports(window, workspace, lastFolder),
        tools(window, workspace, lastFolder) {}

  QString lastFolder;
  ProjectDialogs project;
  ImportDialogs imports;
  ExportDialogs exports;
  ToolDialogs tools;
};

}  // namespace grouser
