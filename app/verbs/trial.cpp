// `grouser trial`: measures the player's vehicle in the standard trials, and reports the figures.
#include "app/verbs/verb.h"
#include "editor/export/trial_report.h"
#include "importers/files/files.h"
#include "simcore/core/limits.h"

namespace grouser {
namespace {

class TrialVerb : public Verb {
 public:
  TrialVerb() {
    name = "trial";
    help = "Measure the player's vehicle: speed, turns, slopes and obstacles";
    project_.addTo(*this, "PROJECT", "A project, sample:NAME or a model");
    options.insert(options.end(), {{"--json", &json_, "Print JSON"},
                                   {"--compare", &earlier_,
                                    "An earlier trial's JSON, whose figures and settings are shown beside these"},
                                   {"-o,--output", &output_, "An HTML report to write, with plots"}});
  }

  Result<> checkUsage() const override { return checkOutputName(output_, ".html"); }

  ExitStatus run() override {
    const Result<TrialSubject> subject = project_.open().and_then([](const Project& project) {
      return TrialSubject::from(project.level, project.models(), project.level.settings().player);
    });
    if (!subject) return refuse(subject.error());
    std::optional<TrialReport> before;
    if (!earlier_.empty()) {
      const Result<TrialReport> read =
          readFileOrPipe(earlier_, limits::textMegabytes).map(decodeText).and_then(parseJson).and_then(trialFromJson);
      if (!read) return refuse("Cannot compare with " + earlier_ + ": " + read.error() + ".");
      before = *read;
      project_.guard.protectSource(earlier_);
    }
    const TrialReport report = runTrials(*subject);
    const TrialReport* compared = before ? &*before : nullptr;
    Json json = trialJson(report);
    if (before) json["before"] = trialJson(*before);
    if (before) json["before"].erase("kind");
    print(json_ ? formatJson(json) : trialTable(report, compared));
    return output_.empty() ? Done : writeOutput(project_.guard, output_, trialHtml(report, compared));
  }

 private:
  ProjectArguments project_;
  bool json_ = false;
  std::string earlier_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Verb> trialVerb() { return std::make_unique<TrialVerb>(); }

}  // namespace grouser
