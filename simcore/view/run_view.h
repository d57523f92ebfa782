#pragma once

#include "simcore/sim/recording/run.h"
#include "simcore/view/play_scene.h"

namespace grouser {

/// Makes the frames of a run, wherever on its timeline that goes. The run must outlive it.
class RunView : RunObserver {
 public:
  explicit RunView(Run& run);
  RunView(const RunView&) = delete;
  RunView& operator=(const RunView&) = delete;
  ~RunView() override { run_.setObserver(nullptr); }

  /// It has the traffic's report only where the run has a simulation that agrees with what is shown.
  Frame frame();

 private:
  void levelChanged(const Edit& edit) override { scene_.update(edit, run_.liveRoads()); }
  void stepped() override { scene_.addEffects(run_.snapshot()); }
  void jumped() override;

  Run& run_;
  PlayScene scene_;
};

}  // namespace grouser
