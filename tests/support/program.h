#pragma once

#include <QCoreApplication>
#include <QProcess>

#include "importers/files/files.h"
#include "simcore/level/fields/json_text.h"

namespace grouser {

struct Outcome {
  int status;
  std::string out;
  std::string err;

  Json json() const { return Json::parse(out); }
};

/// Runs `grouser`, as a script would.
inline Outcome program(const std::vector<std::string>& arguments, bool withDisplay = false,
                       const std::vector<std::pair<const char*, const char*>>& variables = {}) {
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  if (!withDisplay) environment.remove("DISPLAY");
  environment.remove("WAYLAND_DISPLAY");
  for (const auto& [name, value] : variables) environment.insert(name, value);
  QStringList list;
  for (const std::string& argument : arguments) list << toQt(argument);
  QProcess process;
  process.setProcessEnvironment(environment);
  process.start(QCoreApplication::applicationDirPath() + "/grouser", list);
  process.waitForFinished(120000);
  return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
          process.readAllStandardOutput().toStdString(), process.readAllStandardError().toStdString()};
}

/// Runs a line of Bash in a folder, with `grouser` on its path.
inline Outcome shell(const std::string& folder, const std::string& line) {
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  environment.insert("PATH", QCoreApplication::applicationDirPath() + ':' + environment.value("PATH"));
  environment.insert("GIT_CONFIG_GLOBAL", "/dev/null");
  for (const char* who : {"GIT_AUTHOR_", "GIT_COMMITTER_"}) {
    environment.insert(who + QString("NAME"), "Test");
    environment.insert(who + QString("EMAIL"), "test@localhost");
  }
  QProcess process;
  process.setProcessEnvironment(environment);
  process.setWorkingDirectory(toQt(folder));
  process.start("bash", {"-c", toQt(line)});
  process.waitForFinished(120000);
  return {process.exitCode(), process.readAllStandardOutput().toStdString(),
          process.readAllStandardError().toStdString()};
}

}  // namespace grouser
