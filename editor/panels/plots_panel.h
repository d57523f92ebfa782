// Plots a vehicle's telemetry against time, with the previous run in grey for comparison.
#pragma once

#include <QWidget>
#include <cstdint>
#include <functional>
#include <vector>

#include "simcore/sim/telemetry.h"

namespace grouser {

class PlotsPanel : public QWidget {
 public:
  PlotsPanel() { setMinimumHeight(90); }

  /// Copies the readings of the 30 s up to `step` for plotting. `now` and `before` may each be null.
  void plot(const Telemetry* now, const Telemetry* before, std::int64_t step, SpeedUnit unit, const QString& name);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  struct Chart {
    QString title;
    std::function<std::vector<float>(const Reading&)> valuesOf;
    double leastSpan;
    int decimals;
  };

  void paintChart(QPainter& painter, const QRectF& area, const Chart& chart) const;

  std::vector<Reading> readings_;
  std::vector<Reading> ghost_;
  std::int64_t first_ = 0;

  SpeedUnit unit_ = SpeedUnit::KilometresPerHour;
};

}  // namespace grouser
