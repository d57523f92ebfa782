#include "editor/panels/event_strip.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include "editor/panels/style.h"
#include "importers/files/files.h"
#include "simcore/sim/state/input.h"

namespace grouser {
namespace {

constexpr int markReach = 4;  ///< How near the pointer must be to a mark, in pixels.
constexpr int mostEventLines = 8;
constexpr std::array<QRgb, 6> rankColours{0x8d949c, 0xffb84d, 0x58c4ff, 0xffe94d, 0xff6257, 0x4fe08a};

int rankOf(EventKind kind) {
  using enum EventKind;
  if (kind == Won) return 5;
  if (kind == Lost || kind == Destroyed) return 4;
  if (kind >= Rule) return 3;
  if (kind == Entered || kind == Left || kind >= Arrived) return 2;
  return kind == Fired || kind == Spawned || kind == Removed ? 0 : 1;
}

}  // namespace

EventStrip::EventStrip() {
  setObjectName("events");
  setFixedHeight(9);
  setMouseTracking(true);
}

void EventStrip::showEvents(const EventLog& log, std::int64_t lastStep) {
  constexpr int inset = 7;  // Half the width of the slider's handle.
  marks_.clear();
  for (const LoggedEvent& event : log) {
    if (event.step > lastStep) break;
    const auto x = static_cast<int>(inset + event.step * (width() - 2 * inset) / std::max<std::int64_t>(lastStep, 1));
    Mark& mark = marks_.try_emplace(x, Mark{event.step}).first->second;
    mark.rank = std::max(mark.rank, rankOf(event.kind));
    if (mark.lines.size() < mostEventLines)
      mark.lines << QString("%1 s  %2")
                        .arg(static_cast<double>(event.step) * stepSeconds, 0, 'f', 1)
                        .arg(toQt(event.sentence()));
  }
  update();
}

QString EventStrip::textAt(int x) const {
  QStringList lines;
  for (auto mark = marks_.lower_bound(x - markReach); mark != marks_.upper_bound(x + markReach); ++mark)
    lines << mark->second.lines;
  return lines.mid(0, mostEventLines).join('\n');
}

void EventStrip::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  for (int rank = 0; rank < std::ssize(rankColours); ++rank) {
    for (const auto& [x, mark] : marks_) {
      if (mark.rank == rank)
        painter.fillRect(x - 1, 0, 3, rank == 0 ? height() / 2 : height(), QColor(rankColours[rank]));
    }
  }
}

void EventStrip::mouseMoveEvent(QMouseEvent* event) {
  QToolTip::showText(event->globalPosition().toPoint(),
                     plainTip(textAt(event->pos().x()).toStdString()).replace("<p>", "<p style='white-space:pre'>"),
                     this);
}

void EventStrip::mousePressEvent(QMouseEvent* event) {
  const auto mark = marks_.lower_bound(event->pos().x() - markReach);
  if (mark != marks_.end() && mark->first <= event->pos().x() + markReach) Q_EMIT chosen(mark->second.step);
}

}  // namespace grouser
