#include "editor/panels/curve_editor.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPolygonF>
#include <array>

namespace grouser {

CurveEditor::CurveEditor() {
  setFixedHeight(130);
  setMouseTracking(true);
  setToolTip("Drag a handle. It works during play too.");
}

void CurveEditor::showPlot(CurvePlot plot) {
  plot_ = std::move(plot);
  if (!dragged_) range_ = plot_.range;
  update();
}

QRectF CurveEditor::area() const { return QRectF(rect()).adjusted(30, 18, -10, -18); }

QPointF CurveEditor::pixelOf(const Vec2& point) const {
  return area().bottomLeft() + QPointF(point.x / range_.x * area().width(), -point.y / range_.y * area().height());
}

std::optional<int> CurveEditor::handleAt(const QPointF& pixel) const {
  double least = 10;  // Pixels.
  std::optional<int> nearest;
  for (int i = 0; i < std::ssize(plot_.handles); ++i) {
    const double distance = QLineF(pixel, pixelOfHandle(i)).length();
    if (distance >= least) continue;
    least = distance;
    nearest = i;
  }
  return nearest;
}

void CurveEditor::paintEvent(QPaintEvent* /*event*/) {
  constexpr std::array<QRgb, 2> colours{0x5aa2ff, 0xffb347};
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.fillRect(area(), palette().base());
  QFont small = font();
  small.setPixelSize(10);
  painter.setFont(small);
  for (const double share : {0.0, 0.5, 1.0}) {
    const QPointF corner = pixelOf(range_ * share);
    painter.setPen(palette().button().color());
    painter.drawLine(QPointF(corner.x(), area().top()), QPointF(corner.x(), area().bottom()));
    painter.drawLine(QPointF(area().left(), corner.y()), QPointF(area().right(), corner.y()));
    painter.setPen(palette().placeholderText().color());
    painter.drawText(QRectF(0, corner.y() - 8, area().left() - 3, 16), Qt::AlignRight | Qt::AlignVCenter,
                     QString::number(range_.y * share, 'g', 3));
    const QString number = QString::number(range_.x * share, 'f', 0) + (share == 1 ? plot_.unit : "");
    painter.drawText(QRectF(corner.x() - (share == 1 ? 80 : 40), area().bottom() + 2, 80, 14),
                     share == 1 ? Qt::AlignRight : Qt::AlignHCenter, number);
  }
  double legend = area().left();
  for (std::size_t i = 0; i < plot_.curves.size(); ++i) {
    QPolygonF line;
    for (const Vec2& point : plot_.curves[i].points) line << pixelOf(point);
    painter.setPen(QPen(QColor(colours.at(i)), 2));
    painter.drawPolyline(line);
    painter.drawText(QPointF(legend, 12), plot_.curves[i].name);
    legend += painter.fontMetrics().horizontalAdvance(plot_.curves[i].name) + 12;
  }
  painter.setPen(Qt::NoPen);
  painter.setBrush(palette().text());
  for (const Vec2& handle : plot_.handles) painter.drawEllipse(pixelOf(handle), 4, 4);
}

void CurveEditor::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  dragged_ = handleAt(event->position());
  if (dragged_) onDrag(true);
}

void CurveEditor::mouseMoveEvent(QMouseEvent* event) {
  setCursor(dragged_ || handleAt(event->position()) ? Qt::SizeAllCursor : Qt::ArrowCursor);
  if (!dragged_) return;
  const QPointF offset = event->position() - area().bottomLeft();
  onMove(*dragged_, glm::clamp(Vec2(offset.x() / area().width(), -offset.y() / area().height()), 0.0, 1.0) * range_);
}

void CurveEditor::mouseReleaseEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton && std::exchange(dragged_, {})) onDrag(false);
}

}  // namespace grouser
