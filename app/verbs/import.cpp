

#include <iostream>

#include "app/verbs/verb.h"
#include "importers/files/files.h"
#include "importers/project/project_file.h"
#include "simcore/world/problems.h"

namespace grouser {
namespace {

class ImportVerb : public Verb {
 public:
  ImportVerb() {
    name = "import";
    help = "Make a playable project from a model";
    project_.addTo(*this, "FILE", "A model, or sample:NAME or a project to make a copy of");
    options.push_back({"-o,--output", &output_, "The project to write", true});
  }

  ExitStatus run() override {
    const Result<Project> project = project_.open();
    if (!project) return refuse(project.error());
    const Result<std::string> replaced = readFile(output_);
    if (const Result<> saved = saveProject(project->level, output_); !saved) return refuse(saved.error());
    if (replaced && replaced != readFile(output_)) {
      if (writeOutput(output_ + ".bak", *replaced) != Done) return Refused;
      std::cerr << "What was in " << output_ << " is now in " << output_ << ".bak.\n";
    }
    for (const Problem& problem : findProblems(project->level, project->models())) warn(problem.message);
    return Done;
  }

 private:
  ProjectArguments project_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Verb> importVerb() { return std::make_unique<ImportVerb>(); }

}  // namespace grouser
