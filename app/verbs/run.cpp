#include <QFile>
#include <QFileInfo>

#include "app/verbs/run_arguments.h"
#include "editor/export/trace.h"
#include "editor/export/traffic_summary.h"
#include "importers/files/files.h"
#include "importers/project/recording_file.h"
#include "simcore/base/json.h"
#include "simcore/base/text.h"
#include "simcore/world/problems.h"

namespace grouser {
namespace {

class RunVerb : public Verb {
 public:
  RunVerb() {
    name = "run";
    help = "Simulate a level without a window";
    run_.addTo(*this);
    options.insert(
        options.end(),
        {{"--seconds", &seconds_, "How long to simulate. Only a saved run, which has a length, can do without"},
         {"--trace", &trace_, "A CSV to write each moving body's state to"},
         {"--every", &every_, "Seconds between the trace's rows (default: every step)", false, 1e-6},
         {"--json", &json_, "Print the summary as JSON"}});
  }

  Result<> checkUsage() const override {
    if (seconds_ < 0 && !isRecordingFile(run_.project.source)) return failure("--seconds is required.");
    if (Result<> usage = run_.checkUsage(); !usage) return usage;
    if (every_ > 0 && trace_.empty()) return failure("--every needs --trace.");
    if (!trace_.empty() && QFileInfo(toQt(trace_)) == QFileInfo(toQt(run_.inputs)))
      return failure("--trace would write over --input.");
    return checkOutputName(trace_, ".csv");
  }

  ExitStatus run() override {
    const auto started = run_.start(false);
    if (!started) return refuse(started.error());
    Run& played = **started;
    const Simulation& simulation = played.simulation();
    const std::int64_t last = seconds_ < 0 ? played.recordedSteps() : std::llround(seconds_ * stepsPerSecond);
    QFile trace(toQt(trace_));
    const auto cannotTrace = [&] {
      return refuse("Cannot write " + trace_ + ": " + trace.errorString().toStdString() + ".");
    };
    const auto write = [&](std::string_view text) {
      return trace.write(text.data(), std::ssize(text)) == std::ssize(text);
    };
    if (!trace_.empty() && !(trace.open(QIODevice::WriteOnly) && write(traceHeader))) return cannotTrace();

    const double stepsApart = std::max(every_ * stepsPerSecond, 1.0);
    for (double due = 0;; stepRun(played)) {
      if (trace.isOpen() && simulation.steps() >= std::llround(due)) {
        if (!write(traceRows(simulation))) return cannotTrace();
        due += stepsApart;
      }
      if (simulation.steps() >= last) break;
    }
    if (trace.isOpen() && !trace.flush()) return cannotTrace();

    const Json diverged = played.divergence() ? Json(static_cast<double>(*played.divergence()) * stepSeconds) : Json();
    if (played.divergence())
      warn("By " + formatNumber(diverged, 2) +
           " s the replay differs from the recording. A run repeats only on the same build, kind of machine and "
           "models.");
    Json problems = Json::array();
    for (const Problem& problem : findTrafficProblems(simulation.traffic().figures(), simulation.traffic().network())) {
      problems.push_back(problemToJson(problem));
      warn(problem.message);
    }
    Json targets = Json::array();
    for (const auto& [id, score] : simulation.armoury().scores())
      targets.push_back({{"id", id.value},
                         {"name", score.name},
                         {"hits", score.hits},
                         {"destroyed", !simulation.level().entity(id)}});
    const Json summary{{"steps", simulation.steps()},
                       {"seconds", simulation.seconds()},
                       {"seed", played.recording().seed},
                       {"diverged_at", diverged},
                       {"bodies", simulation.bodies().size()},
                       {"state_hash", simulation.stateHash()},
                       {"problems", problems},
                       {"fired", simulation.armoury().projectiles().launched()},
                       {"targets", targets},
                       {"traffic", trafficSummary(simulation)}};
    print(json_ ? formatJson(summary)
                : "Steps: " + std::to_string(simulation.steps()) + ", moving bodies: " + summary["bodies"].dump() +
                      ", state hash: " + summary["state_hash"].get<std::string>() + '\n');
    if (const Json& traffic = summary["traffic"]; !json_ && traffic["cars"] > 0) {
      print("Cars: " + traffic["cars"].dump() + ", at a mean " +
            formatSpeed(traffic["mean_speed"], simulation.level().settings().speedUnit) +
            ". --json has each junction's figures.\n");
    }
    return Done;
  }

 private:
  RunArguments run_;
  double seconds_ = -1;
  std::string trace_;
  double every_ = 0;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Verb> runVerb() { return std::make_unique<RunVerb>(); }

}  // namespace grouser
