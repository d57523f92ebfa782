// A strip under the timeline, with a mark for each event of the run.
#pragma once

#include <QWidget>
#include <map>

#include "simcore/sim/recording/event_log.h"

namespace grouser {

/// The pointer over a mark shows what happened, and a click goes there.
class EventStrip : public QWidget {
  Q_OBJECT

 public:
  EventStrip();

  /// `lastStep` is the step at the strip's right end.
  void showEvents(const EventLog& log, std::int64_t lastStep);
  /// What the marks near a column stand for, one event to a line.
  QString textAt(int x) const;

 Q_SIGNALS:
  void chosen(std::int64_t step);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;

 private:
  /// The events that fall in one column of pixels.
  struct Mark {
    std::int64_t step = 0;
    int rank = 0;  ///< Of the most important, which gives the colour.
    QStringList lines;
  };

  std::map<int, Mark> marks_;  ///< By column.
};

}  // namespace grouser
