#include "editor/panels/plots_panel.h"

#include <QPainter>
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "editor/panels/style.h"
#include "editor/tools/rig_guides.h"
#include "importers/files/files.h"
#include "simcore/core/text.h"

namespace grouser {

namespace {

constexpr std::int64_t plottedSteps = std::int64_t{30} * stepsPerSecond;

std::vector<Reading> readingsFrom(const Telemetry* telemetry, std::int64_t first, std::int64_t last) {
  std::vector<Reading> kept;
  if (!telemetry) return kept;
  const std::vector<Reading>& all = telemetry->readings();
  for (auto at = std::ranges::lower_bound(all, first, {}, &Reading::step); at != all.end() && at->step <= last; ++at) {
    if (kept.empty() || at->step / 6 != kept.back().step / 6) kept.push_back(*at);
  }
  return kept;
}

}  // namespace

void PlotsPanel::plot(const Telemetry* now, const Telemetry* before, std::int64_t step, SpeedUnit unit,
                      const QString& name) {
  first_ = std::max<std::int64_t>(step - plottedSteps, 0);
  unit_ = unit;
  setToolTip(plainTip(name.toStdString() +
                      ", over 30 s. Left wheels are blue and right ones orange; grey is the run before."));
  readings_ = readingsFrom(now, first_, step);
  ghost_ = readingsFrom(before, first_, first_ + plottedSteps);
  update();
}

void PlotsPanel::paintChart(QPainter& painter, const QRectF& area, const Chart& chart) const {
  Vec2 range(0, chart.leastSpan);
  for (const std::vector<Reading>* readings : {&readings_, &ghost_}) {
    for (const Reading& reading : *readings) {
      for (const double value : chart.valuesOf(reading)) range = {std::min(range.x, value), std::max(range.y, value)};
    }
  }
  const QRectF box = area.adjusted(0, fontMetrics().height() + 2, 0, 0);
  const auto pointAt = [&](std::int64_t step, double value) {
    return QPointF(box.left() + box.width() * static_cast<double>(step - first_) / plottedSteps,
                   box.bottom() - 2 - (box.height() - 4) * (value - range.x) / (range.y - range.x));
  };
  painter.fillRect(box, palette().base());
  for (const std::vector<Reading>* readings : {&ghost_, &readings_}) {
    std::vector<QPolygonF> curves;
    for (const Reading& reading : *readings) {
      const std::vector<float> values = chart.valuesOf(reading);
      curves.resize(std::max(curves.size(), values.size()));
      for (std::size_t i = 0; i < values.size(); ++i) curves[i] << pointAt(reading.step, values[i]);
    }
    for (std::size_t i = 0; i < curves.size(); ++i) {
      painter.setPen(readings == &ghost_ ? QColor(0x80, 0x86, 0x90, 130)
                                         : toQColor(sideColours[2 * i / curves.size()]));
      painter.drawPolyline(curves[i]);
    }
  }
  painter.setPen(palette().placeholderText().color());
  painter.drawText(box.adjusted(2, 0, -2, 0), Qt::AlignRight | Qt::AlignTop,
                   toQt(formatNumber(range.y, chart.decimals)));
  painter.drawText(box.adjusted(2, 0, -2, 0), Qt::AlignRight | Qt::AlignBottom,
                   toQt(formatNumber(range.x, chart.decimals)));
  const std::vector<float> last = readings_.empty() ? std::vector<float>() : chart.valuesOf(readings_.back());
  painter.setPen(palette().text().color());
  const QString title = chart.title + (last.size() == 1 ? ": " + toQt(formatNumber(last[0], chart.decimals)) : "");
  painter.drawText(area, Qt::AlignLeft | Qt::AlignTop,
                   fontMetrics().elidedText(title, Qt::ElideRight, static_cast<int>(area.width())));
}

void PlotsPanel::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  if (readings_.empty() && ghost_.empty())
    return painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                            "Play to plot the selected vehicle, or the player.");
  const auto scaled = [](std::vector<float> values, double factor) {
    for (float& value : values) value *= static_cast<float>(factor);
    return values;
  };
  const std::array<Chart, 6> charts{
      {{toQt(choiceName(unit_)), [&](const Reading& r) { return scaled({r.speed}, 1 / metresPerSecond(unit_)); }, 5, 0},
       {"rpm", [](const Reading& r) { return std::vector{r.rpm}; }, 1000, 0},
       {"Gear", [](const Reading& r) { return std::vector{r.gear}; }, 3, 0},
       {"Slip, m/s", [](const Reading& r) { return std::vector{r.slip}; }, 0.5, 1},
       {"Travel, cm", [&](const Reading& r) { return scaled(r.travel, 100); }, 5, 0},
       {"Load, kN", [&](const Reading& r) { return scaled(r.load, 1e-3); }, 1, 0}}};
  const int columns = width() > 5 * height() || height() < 130 ? 6 : 3;
  const int rows = 6 / columns;
  const QSizeF cell(1.0 * width() / columns, 1.0 * height() / rows);
  for (int i = 0; i < 6; ++i) {
    const QPoint place(i % columns, i / columns);
    paintChart(painter, QRectF({place.x() * cell.width(), place.y() * cell.height()}, cell).adjusted(3, 1, -3, -2),
               charts[i]);
  }
}

}  // namespace grouser
