#include "simcore/view/run_view.h"

namespace grouser {

RunView::RunView(Run& run) : run_(run), scene_(run.level(), run.models(), run.liveRoads()) { run.setObserver(this); }

Frame RunView::frame() {
  Frame frame = scene_.frame(run_.snapshot());
  if (Simulation* simulation = run_.simulation()) frame.traffic = simulation->trafficReport();
  return frame;
}

// Rebuilds the effects by replaying recorded steps: at least the two seconds that smoke lasts, and up to 30 seconds of
// ground marks if there are few enough actors for that to be quick.
void RunView::jumped() {
  constexpr std::int64_t actorStepsToSpend = 20'000;
  const std::int64_t back = std::clamp<std::int64_t>(actorStepsToSpend / (std::ssize(run_.snapshot().actors) + 1),
                                                     2 * stepsPerSecond, 30 * stepsPerSecond);
  scene_.clearEffects();
  for (std::int64_t past = std::max<std::int64_t>(run_.steps() - back, 0); past <= run_.steps(); ++past)
    scene_.addEffects(run_.recordedSnapshot(past));
}

}  // namespace grouser
