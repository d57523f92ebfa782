// Produces the frames of a run as it plays, rewinds or jumps.
#pragma once

#include "simcore/sim/recording/run.h"
#include "simcore/view/play_scene.h"

namespace grouser {

/// Observes a run, and keeps a PlayScene in step with it. The run must outlive the view.
class RunView : RunObserver {
 public:
  explicit RunView(Run& run);
  RunView(const RunView&) = delete;
  RunView& operator=(const RunView&) = delete;
  ~RunView() override { run_.setObserver(nullptr); }

  /// The current frame. It has a traffic report only if the run has a live simulation at the step that is shown.
  Frame frame();

 private:
  void levelChanged(const Edit& edit) override { scene_.update(edit, run_.liveRoads()); }
  void stepped() override { scene_.addEffects(run_.snapshot()); }
  void jumped() override;

  Run& run_;
  PlayScene scene_;
};

}  // namespace grouser
