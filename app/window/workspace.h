// Connects the document, the tools, the play session and the viewport. It routes mouse and key input to the active tool
// or to play, and chooses the frame to draw.
#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>
#include <memory>

#include "app/window/play_mode.h"
#include "editor/document/asset_watcher.h"
#include "editor/tools/bind_tool.h"
#include "editor/tools/car_tool.h"
#include "editor/tools/outline_tool.h"
#include "editor/tools/overlays.h"
#include "editor/tools/road_tool.h"
#include "editor/tools/scatter_tool.h"
#include "editor/tools/select_tool.h"
#include "editor/tools/terrain_tool.h"
#include "editor/viewport/viewport.h"

namespace grouser {

enum class ToolKind { Select, Road, Car, Bind, Terrain, Scatter, Zone, Route, Water, Row };

class Workspace : public QObject {
  Q_OBJECT

 public:
  /// The caller puts `viewport()` into a window, which then owns it.
  Workspace();

  Document& document() { return document_; }
  Viewport* viewport() const { return viewport_; }
  PlayMode& playMode() { return play_; }
  BindTool& bindTool() { return bind_; }
  RoadTool& roadTool() { return road_; }
  SelectTool& selectTool() { return select_; }
  TerrainTool& terrainTool() { return terrain_; }
  ScatterTool& scatterTool() { return scatter_; }
  OutlineTool& zoneTool() { return zone_; }
  OutlineTool& waterTool() { return water_; }
  OutlineTool& rowTool() { return row_; }
  /// The overlay switches in effect. The road tool has a separate set.
  Overlays& overlays() { return overlays_[toolKind_ == ToolKind::Road && !play_.isPlaying()]; }
  /// Grows or shrinks the active brush by `notches` steps. In a tool without a brush, resizes the waypoints' dots.
  void resizeBrush(int notches);
  bool showsGrid = Preferences().get("grid", true).toBool();
  bool showsStatistics = false;

  ToolKind toolKind() const { return toolKind_; }
  void setTool(ToolKind kind);
  void chooseSlot(const RigSlot& slot);
  /// Looks along `direction` from far off with a narrow field of view, which approximates an orthographic view.
  void viewAlong(const Vec3& direction);
  void toggleTestStand();
  AssetWatcher& assetWatcher() { return watcher_; }
  void sendKey(ToolKey key);
  void focus();
  /// Moves the camera back if the selection lies outside the view.
  void reveal();
  void lookAt(const Vec3& place);
  /// Where something new goes: on the ground in the middle of the view, beside whatever stands there.
  Vec3 placeInView() const;

  /// The help text for the status line.
  std::string hint() const;
  /// Redraws the viewport and emits `changed`.
  void refresh();

 Q_SIGNALS:
  void changed();
  /// A tool's settings were changed from outside their form, such as by a shortcut.
  void optionsChanged();
  void refused(const QString& reason);

 private:
  Tool& tool();
  const Tool& tool() const { return const_cast<Workspace*>(this)->tool(); }
  Frame frame();
  void connectViewport();
  void startOver();
  void frameBindSubject();
  void addStatistics(Frame& shown) const;

  Document document_;
  AssetWatcher watcher_{document_};
  QTimer toolTimer_;  ///< Runs while the tool is animated.
  QElapsedTimer toolClock_;
  SelectTool select_{document_};
  RoadTool road_{document_};
  CarTool car_{document_};
  BindTool bind_{document_};
  TerrainTool terrain_{document_};
  ScatterTool scatter_{document_};
  OutlineTool zone_{document_, OutlineTool::Draws::Zones};
  OutlineTool route_{document_, OutlineTool::Draws::Routes};
  OutlineTool water_{document_, OutlineTool::Draws::Water};
  OutlineTool row_{document_, OutlineTool::Draws::Rows};
  Id pickHovered_;  ///< What a click would pick for a field.
  ToolKind toolKind_ = ToolKind::Select;
  Viewport* viewport_;
  std::array<Overlays, 2> overlays_{Overlays(), Overlays{true, true, true, true}};
  Camera levelCamera_;  ///< The camera to restore after the Bind tool or play.
  Id boundAsset_;
  PlayMode play_{document_, *viewport_};
};

}  // namespace grouser
