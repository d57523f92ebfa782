// The Terrain tool, whose brushes sculpt and paint the terrain.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/tools/tool.h"

namespace grouser {

enum class Brush { Raise, Lower, Smooth, Flatten, Ramp, Noise, Paint };
inline std::vector<std::string> choiceNames(Brush) {
  return {"raise", "lower", "smooth", "flatten", "ramp", "noise", "paint"};
}

struct TerrainBrush : Record {
  Brush brush = Brush::Raise;
  double radius = 12;
  double strength = 0.5;
  Id material = sand;
  std::optional<double> steeperThan, flatterThan, above, below;  ///< What Paint is limited to.

  static const FieldTable& fields();
};

/// Entities on the terrain rise and fall with it. A stroke is one undo step.
class TerrainTool : public Tool {
 public:
  using Tool::Tool;

  void press(const Pointer& pointer) override;
  void move(const Pointer& pointer) override;
  void advance(double seconds) override;
  bool isAnimated() const override { return stroke_.has_value(); }
  void release() override;
  bool key(ToolKey key) override;
  void leave() override;
  Frame frame() const override;
  std::string hint() const override;

  /// Paints all the terrain that is within the limits of slope and height.
  void paintAll();

  TerrainBrush settings;

 private:
  struct Stroke {
    Vec3 start{0};
    Vec3 last{0};  ///< The centre of the last dab.
    Brush brush = Brush::Raise;
    std::shared_ptr<const Terrain> before;
    std::map<Id, double> heights;  ///< The height above the ground of each entity that follows the terrain.
  };

  bool isWithinLimits(const Terrain& terrain, const Vec3& point) const;
  void dab(const Vec3& centre, double seconds, double reach = 0);
  void layRamp(const Vec3& end);
  void put(EditBuilder& edit, const std::shared_ptr<const Terrain>& terrain);

  std::optional<Vec3> under_;
  std::optional<Stroke> stroke_;
};

/// A circle that lies on the ground.
void addGroundRing(Lines& lines, const Terrain& terrain, const Vec3& centre, double radius, Colour colour);

}  // namespace grouser
