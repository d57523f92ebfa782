// `grouser run`: simulates a level or replays a saved run without a window, and can write a trace, a recording or
// the sound.
#include "app/verbs/run_arguments.h"
#include "editor/export/trace.h"
#include "editor/sound/mixer.h"
#include "importers/files/files.h"
#include "importers/files/sound_file.h"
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
         {"--sound", &sound_, "A .wav to write what the player hears to"},
         {"--expect", &expected_, "won or lost: exit with status 1 unless the level ends so"},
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
    if (!sound_.empty() && fileExtension(sound_) != "wav" && !isPipe(sound_))
      return failure("--sound must end in .wav.");
    if (!sound_.empty() && seconds_ * stepsPerSecond > Recording::mostSteps)
      return failure("--sound holds at most an hour.");
    if (!sound_.empty() && !trace_.empty() && realPath(sound_) == realPath(trace_))
      return failure("--sound would write over --trace.");
    if (!expected_.empty() && lowered(expected_) != "won" && lowered(expected_) != "lost")
      return failure("--expect must be won or lost.");
    return checkOutputName(trace_, ".csv");
  }

  ExitStatus run() override {
    run_.records = !record_.empty();
    const auto started = run_.start(false);
    if (!started) return refuse(started.error());
    Run& played = **started;
    for (const std::string& output : {record_, sound_}) {
      if (const Result<> allowed = output.empty() ? Result<>() : run_.project.guard.check(output); !allowed)
        return refuse("Cannot save " + output + ": " + allowed.error() + ".");
    }
    if (!sound_.empty() && !mixer_.emplace(Mixer::Output::Memory).isOpen())
      return refuse("Cannot make " + sound_ + ": this OpenAL cannot render to memory. Install OpenAL Soft.");
    const std::int64_t last = seconds_ < 0 ? played.recordedSteps() : std::llround(seconds_ * stepsPerSecond);
    if (const Result<> done = playAndTrace(played, last); !done)
      return refuse("Cannot write " + trace_ + ": " + done.error() + ".");
    printSummary(played);
    if (!record_.empty() && save(played) != Done) return Refused;
    if (mixer_ && writeOutput(run_.project.guard, sound_, encodeWav(samples_, Mixer::samplesPerSecond)) != Done)
      return Refused;
    const Verdict verdict = played.snapshot().mission.verdict();
    if (expected_.empty() || lowered(expected_) == choiceName(verdict)) return Done;
    return refuse("The level should have been " + lowered(expected_) + ", but it " +
                  (verdict == Verdict::None ? "has not ended." : "was " + choiceName(verdict) + '.'));
  }

 private:
  void step(Run& played) {
    played.step();
    if (!mixer_) return;
    // With no player, the listener stands on the origin and faces +Z.
    const Vec3 ear = played.level().terrain()->groundAt(Vec3(0)) + upward * 1.7;
    mixer_->play(soundsOf(played.snapshot(), {ear, ear + forward}), played.level(), played.models().assets());
    mixer_->renderStep(samples_);
  }

  Result<> playAndTrace(Run& played, std::int64_t last) {
    if (trace_.empty()) {
      while (played.steps() < last) step(played);
      return {};
    }
    const double stepsApart = std::max(every_ * stepsPerSecond, 1.0);
    return run_.project.guard.write(trace_, [&](const ByteSink& sink) {
      bool writes = sink(traceHeader);
      for (double due = 0; writes; step(played)) {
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
    if (!state["outcome"].is_null()) {
      print("The level was " + state["outcome"].get<std::string>() + " at " +
            formatNumber(played.snapshot().mission.status[0].endedAt, 2) + " s. --json lists the events.\n");
    }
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
  std::string sound_;
  std::string expected_;
  std::optional<Mixer> mixer_;
  std::vector<std::int16_t> samples_;
  double every_ = 0;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Verb> runVerb() { return std::make_unique<RunVerb>(); }

}  // namespace grouser
