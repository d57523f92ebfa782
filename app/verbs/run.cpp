// `grouser run`: simulates a level or replays a saved run without a window, and can write a trace or a recording.
#include "app/verbs/run_arguments.h"
#include "editor/export/trace.h"
#include "importers/files/files.h"
#include "importers/project/recording_file.h"
#include "simcore/core/text.h"
#include "simcore/level/fields/json.h"

namespace grouser {
namespace {

class RunVerb : public Verb {
 public:
  RunVerb() {
    name = "run";
    help = "Simulate a level, or play back a saved run, without a window";
    run_.addTo(*this);
    options.insert(
        options.end(),
        {{"--seconds", &seconds_, "How long to simulate. Only a saved run, which has a length, can do without"},
         {"--trace", &trace_, "A CSV to write each moving body's state to"},
         {"--every", &every_, "Seconds between the trace's rows (default: every step)", false, 1e-6},
         {"--record", &record_, "A .grouser-run to save the run as"},
         {"--json", &json_, "Print the summary as JSON"}});
  }

  Result<> checkUsage() const override {
    if (seconds_ < 0 && !run_.isSavedRun()) return failure("--seconds is required.");
    if (Result<> usage = run_.checkUsage(); !usage) return usage;
    if (every_ > 0 && trace_.empty()) return failure("--every needs --trace.");
    if (!trace_.empty() && !run_.inputs.empty() && realPath(trace_) == realPath(run_.inputs))
      return failure("--trace would write over --input.");
    if (!record_.empty() && !isRecordingFile(record_)) return failure("--record must end in .grouser-run.");
    if (!record_.empty() && seconds_ * stepsPerSecond > Recording::mostSteps)
      return failure("--record holds at most an hour.");
    return checkOutputName(trace_, ".csv");
  }

  ExitStatus run() override {
    run_.records = !record_.empty();
    const auto started = run_.start(false);
    if (!started) return refuse(started.error());
    Run& played = **started;
    if (const Result<> allowed = record_.empty() ? Result<>() : run_.project.guard.check(record_); !allowed)
      return refuse("Cannot save " + record_ + ": " + allowed.error() + ".");
    const std::int64_t last = seconds_ < 0 ? played.recordedSteps() : std::llround(seconds_ * stepsPerSecond);
    if (const Result<> done = playAndTrace(played, last); !done)
      return refuse("Cannot write " + trace_ + ": " + done.error() + ".");
    printSummary(played);
    return record_.empty() ? Done : save(played);
  }

 private:
  Result<> playAndTrace(Run& played, std::int64_t last) const {
    if (trace_.empty()) {
      while (played.steps() < last) played.step();
      return {};
    }
    const double stepsApart = std::max(every_ * stepsPerSecond, 1.0);
    return run_.project.guard.write(trace_, [&](const ByteSink& sink) {
      bool writes = sink(traceHeader);
      for (double due = 0; writes; played.step()) {
        if (played.steps() >= std::llround(due)) {
          writes = sink(traceRows(played.snapshot(), played.level()));
          due += stepsApart;
        }
        if (played.steps() >= last) break;
      }
      return Result<>();
    });
  }

  void printSummary(Run& played) const {
    const Json state = played.summary();
    warnOfDivergence(played);
    for (const Json& problem : state["problems"]) warn(problem["message"]);
    Json summary{
        {"steps", played.steps()},
        {"seconds", played.snapshot().seconds()},
        {"seed", played.seed()},
        {"diverged_at", played.divergence() ? Json(static_cast<double>(*played.divergence()) * stepSeconds) : Json()}};
    summary.update(state);
    if (json_) return print(formatJson(summary));
    print("Steps: " + std::to_string(played.steps()) + ", moving bodies: " + state["bodies"].dump() +
          ", state hash: " + state["state_hash"].get<std::string>() + '\n');
    if (const Json& traffic = state["traffic"]; traffic["cars"] > 0) {
      print("Cars: " + traffic["cars"].dump() + ", at a mean " +
            formatSpeed(traffic["mean_speed"], played.level().settings().speedUnit) +
            ". --json has each junction's figures.\n");
    }
  }

  ExitStatus save(Run& played) const {
    if (const Result<> saved = saveRecording(played.recordingUpToNow(), record_, run_.project.guard); !saved)
      return refuse(saved.error());
    if (played.recordedSteps() >= played.steps()) return Done;
    return refuse(record_ + " holds only the first " +
                  formatNumber(static_cast<double>(played.recordedSteps()) * stepSeconds, 1) +
                  " s. A recording is full at " + limits::withCommas(Recording::mostEvents) + " inputs, or at " +
                  std::to_string(Recording::mostMegabytes) + " MB of motion.");
  }

  RunArguments run_;
  double seconds_ = -1;
  std::string trace_;
  std::string record_;
  double every_ = 0;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Verb> runVerb() { return std::make_unique<RunVerb>(); }

}  // namespace grouser
