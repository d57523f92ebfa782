#pragma once

#include <map>
#include <memory>
#include <vector>

#include "simcore/frame/scene.h"
#include "simcore/roads/roadscape.h"

namespace grouser {

/// The roads as they are drawn: one model for each square of the level, and the signs and signals.
class RoadScene {
 public:
  /// Squares that look as they did keep their models, so a renderer uploads only the others.
  void show(std::shared_ptr<const Roadscape> roads);
  /// Switches the signals to how they are at a time.
  void setTime(double seconds);

  const std::shared_ptr<const Roadscape>& roads() const { return roads_; }
  const Scene& scene() const { return scene_; }

 private:
  struct Head {
    Id id;
    int junction;
    int arm;
  };

  void addSigns(int index, Id& id);

  std::shared_ptr<const Roadscape> roads_;
  std::map<std::pair<int, int>, std::shared_ptr<const RiggedModel>> squares_;
  std::vector<Head> heads_;
  Scene scene_;
};

}  // namespace grouser
