// The Zone, Route, Water and Row tools, which draw those on the ground and move their points.
#pragma once

#include "editor/tools/tool.h"
#include "simcore/level/mission/course_settings.h"
#include "simcore/level/row_settings.h"

namespace grouser {

struct ZoneToolSettings : Record {
  ZoneShape shape = ZoneShape::Box;

  static const FieldTable& fields();
};

struct WaterToolSettings : Record {
  WaterKind kind = WaterKind::Lake;
  double depth = 3;
  double width = 12;

  static const FieldTable& fields();
};

struct RowToolSettings : Record {
  RowStyle style = RowStyle::Fence;
  bool curved = true;

  static const FieldTable& fields();
};

class OutlineTool : public Tool {
 public:
  enum class Draws { Zones, Routes, Water, Rows };
  OutlineTool(Document& document, Draws draws) : Tool(document), draws_(draws) {}

  void press(const Pointer& pointer) override;
  void move(const Pointer& pointer) override;
  void release() override;
  bool key(ToolKey key) override;
  void leave() override;
  Frame frame() const override;
  std::string hint() const override;

  ZoneToolSettings settings;
  WaterToolSettings water;
  RowToolSettings row;

 private:
  /// Whether the next thing is drawn point by point, and not dragged out.
  bool drawsPoints() const { return draws_ != Draws::Zones || settings.shape == ZoneShape::Outline; }
  /// Whether it is an area, which needs three points.
  bool drawsAreas() const {
    return draws_ == Draws::Zones || (draws_ == Draws::Water && water.kind == WaterKind::Lake);
  }
  /// The selected entity, if this tool can move its points.
  const Entity* edited() const;
  /// Its points, on the ground.
  std::vector<Vec3> handles() const;
  int handleAt(const Pointer& pointer) const;
  /// Changes the points of `edited`, which are in its own frame, as a part of a gesture.
  void changePoints(const std::string& label, const std::function<void(std::vector<Vec3>&, const Transform&)>& modify);
  bool insertPointAt(const Pointer& pointer);
  /// The box or the circle that has been dragged out so far.
  Entity draggedZone() const;
  void finish(bool closed);
  Entity drawnRow(bool closed) const;
  void add(Entity entity);

  Draws draws_;
  std::vector<Vec3> points_;  ///< Those drawn so far, or where a drag began.
  Pointer pointer_;
  std::optional<Vec3> cursor_;
  int dragged_ = -1;
};

}  // namespace grouser
