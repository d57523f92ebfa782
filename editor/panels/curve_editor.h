// A small plot whose handles can be dragged, for the curves of an engine and of tyres.
#pragma once

#include <QWidget>
#include <functional>
#include <optional>
#include <vector>

#include "simcore/level/fields/json.h"

namespace grouser {

struct Curve {
  QString name;
  std::vector<Vec2> points;
};

/// What is plotted. Both axes start at zero.
struct CurvePlot {
  QString unit;  ///< Of the horizontal axis.
  Vec2 range{1};
  std::vector<Curve> curves;
  std::vector<Vec2> handles;
};

/// How one field is plotted and dragged. `shown` is the field with its automatic values filled in.
struct CurveKind {
  CurvePlot (*plot)(const Json& shown);
  /// Returns the field's new value, from `own`, once a handle is at `place`.
  Json (*drag)(Json own, const Json& shown, int handle, const Vec2& place);
};

/// Null unless a field of that type has a plot.
const CurveKind* curveKindOf(const FieldType& type);

class CurveEditor : public QWidget {
 public:
  CurveEditor();
  void showPlot(CurvePlot plot);
  /// Where a handle is drawn.
  QPointF pixelOfHandle(int handle) const { return pixelOf(plot_.handles.at(handle)); }

  std::function<void(bool)> onDrag;  ///< Called with true when a drag begins, and false when it ends.
  std::function<void(int handle, const Vec2& place)> onMove;

 private:
  QRectF area() const;
  QPointF pixelOf(const Vec2& point) const;
  std::optional<int> handleAt(const QPointF& pixel) const;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

  CurvePlot plot_;
  Vec2 range_{1};  ///< It stays as it is during a drag, so that the handle stays under the mouse.
  std::optional<int> dragged_;
};

}  // namespace grouser
