#include "app/verbs/verb.h"

#include <iostream>
#include <utility>

#include "importers/files/files.h"
#include "importers/model/model_file.h"
#include "importers/project/place_import.h"
#include "importers/project/project_file.h"
#include "simcore/core/text.h"

namespace grouser {

ExitStatus refuse(const std::string& message, ExitStatus status) {
  std::cerr << message << '\n';
  return status;
}

void warn(const std::string& message) { std::cerr << "Warning: " << message << '\n'; }

void print(const std::string& text) { std::cout << text << std::flush; }

std::vector<double> numbersIn(const std::string& text, char separator) {
  std::vector<double> numbers;
  for (const std::string& part : split(lowered(text), separator)) {
    if (!parseNumber(part)) return {};
    numbers.push_back(*parseNumber(part));
  }
  return numbers;
}

Result<> checkOutputName(const std::string& path, const std::string& ending) {
  if (!isModelFile(path) && !fileExtension(path).starts_with("grouser")) return {};
  return failure(path + " is the name of a project or a model. End it in " + ending + ".");
}

ExitStatus writeOutput(const OutputGuard& guard, const std::string& path, std::string_view bytes) {
  const Result<> written = guard.write(path, bytes);
  return written ? Done : refuse("Cannot write " + path + ": " + written.error() + ".");
}

void ProjectArguments::addTo(Verb& verb, const std::string& name, const std::string& help) {
  verb.options.push_back({name, &source, help, true});
  verb.options.push_back({"--set", &assignments, "PATH=VALUE: change a field, such as traffic.cars=20; repeatable"});
}

const std::optional<Result<std::string>>& ProjectArguments::piped() const {
  if (!piped_ && isPipe(source) && !isModelFile(source) && !isRoadsFile(source))
    piped_ = readFileOrPipe(source, limits::runMegabytes);
  return piped_;
}

Result<Project> ProjectArguments::read() const {
  return piped() ? openPipedProject(source, *piped()) : openProject(source);
}

Result<Project> ProjectArguments::open() { return finish(read()); }

Result<Project> ProjectArguments::finish(Result<Project> project) {
  if (!project) return project;
  for (const std::string& warning : project->warnings) warn(warning);
  return assign(std::move(project));
}

Result<Project> ProjectArguments::openQuietly() { return assign(read()); }

Result<Project> ProjectArguments::assign(Result<Project> project) {
  if (!project) return project;
  if (auto done = assignFields(*project, assignments); !done) return failure(done.error());
  guard.protectSource(source);
  guard.protect(project->level, project->assets);
  return project;
}

}  // namespace grouser
