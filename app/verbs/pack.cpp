// `grouser pack`: copies a project with its models and textures into one folder.
#include "importers/project/pack.h"

#include <memory>

#include "app/verbs/verb.h"
#include "importers/files/files.h"
#include "simcore/sim/problems.h"

namespace grouser {
namespace {

class PackVerb : public Verb {
 public:
  PackVerb() {
    name = "pack";
    help = "Copy a project with its models and textures into one folder";
    project_.addTo(*this, "PROJECT", "A project, sample:NAME or a model");
    options.push_back({"-o,--output", &folder_, "A new or empty folder", true});
  }

  ExitStatus run() override {
    const Result<Project> project = project_.open();
    if (!project) return refuse(project.error());
    const std::string stem = fileStem(project_.source);
    const auto left = packProject(project->level, project->assets, folder_, stem.substr(stem.find(':') + 1));
    if (!left) return refuse(left.error());
    for (const std::string& message : *left) warn("Not packed: " + message);
    for (const Problem& problem : findProblems(project->level, project->models())) {
      if (problem.severity == Severity::Error) warn("The pack will not play until this is mended. " + problem.message);
    }
    return left->empty() ? Done : Refused;
  }

 private:
  ProjectArguments project_;
  std::string folder_;
};

}  // namespace

std::unique_ptr<Verb> packVerb() { return std::make_unique<PackVerb>(); }

}  // namespace grouser
