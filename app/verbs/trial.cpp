// `grouser trial`: measures the player's vehicle in the standard trials, and reports the figures.
#include "app/verbs/verb.h"
#include "editor/export/trial_report.h"

namespace grouser {
namespace {

class TrialVerb : public Verb {
 public:
  TrialVerb() {
    name = "trial";
    help = "Measure the player's vehicle: speed, turns, slopes and obstacles";
    project_.addTo(*this, "PROJECT", "A project, sample:NAME or a model");
    options.insert(options.end(), {{"--json", &json_, "Print JSON"},
                                   {"-o,--output", &output_, "An HTML report to write, with plots"}});
  }

  Result<> checkUsage() const override { return checkOutputName(output_, ".html"); }

  ExitStatus run() override {
    const Result<TrialSubject> subject = project_.open().and_then([](const Project& project) {
      return TrialSubject::from(project.level, project.models(), project.level.settings().player);
    });
    if (!subject) return refuse(subject.error());
    const TrialReport report = runTrials(*subject);
    print(json_ ? formatJson(trialJson(report)) : trialTable(report));
    return output_.empty() ? Done : writeOutput(project_.guard, output_, trialHtml(report));
  }

 private:
  ProjectArguments project_;
  bool json_ = false;
  std::string output_;
};

}  // namespace

std::unique_ptr<Verb> trialVerb() { return std::make_unique<TrialVerb>(); }

}  // namespace grouser
