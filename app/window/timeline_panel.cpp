#include "app/window/timeline_panel.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QProxyStyle>
#include <QScopedValueRollback>
#include <QSlider>
#include <QToolButton>
#include <cstdint>

#include "editor/panels/event_strip.h"
#include "editor/panels/plots_panel.h"
#include "editor/panels/style.h"
#include "importers/files/files.h"
#include "simcore/core/text.h"

namespace grouser {

namespace {

/// Makes a click on the slider's groove jump to that position instead of moving by a page.
class JumpingStyle : public QProxyStyle {
 public:
  JumpingStyle() : QProxyStyle("Fusion") {}
  int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                QStyleHintReturn* more) const override {
    return hint == SH_Slider_AbsoluteSetButtons ? int{Qt::LeftButton}
                                                : QProxyStyle::styleHint(hint, option, widget, more);
  }
};

}  // namespace

TimelinePanel::TimelinePanel(Workspace& workspace, const QList<QAction*>& buttons)
    : workspace_(workspace),
      slider_(new QSlider(Qt::Horizontal)),
      time_(plainLabel()),
      speed_(new QComboBox),
      takes_(new QComboBox),
      plots_(new PlotsPanel) {
  slider_->setObjectName("timeline");
  slider_->setStyle(new JumpingStyle);
  slider_->style()->setParent(this);
  slider_->setPageStep(5 * stepsPerSecond);
  slider_->setFocusPolicy(Qt::NoFocus);
  slider_->setToolTip("Drag back to see the run again. F5 plays on from there.");
  time_->setFixedWidth(fontMetrics().horizontalAdvance("0000.0 of 0000.0 s"));
  for (const double speed : playSpeeds) speed_->addItem("× " + toQt(formatNumber(speed)), speed);
  speed_->setFocusPolicy(Qt::NoFocus);
  takes_->setObjectName("takes");
  takes_->setFocusPolicy(Qt::NoFocus);
  takes_->setToolTip("Taking over in a replay keeps the old take. Choose one to see it again.");
  takes_->setFixedWidth(fontMetrics().horizontalAdvance("Take 00, 000 s") + 30);
  auto* line = new QHBoxLayout;
  auto* track = new QVBoxLayout;
  track->setSpacing(0);
  track->addWidget(slider_);
  track->addWidget(events_ = new EventStrip);
  line->addWidget(time_);
  line->addStretch();
  line->addWidget(speed_);
  line->addWidget(takes_);
  for (QAction* action : buttons) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    line->addWidget(button);
    if (!discard_) discard_ = button;
  }
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(4, 0, 4, 0);
  layout->setSpacing(2);
  layout->addLayout(track);
  layout->addLayout(line);
  layout->addWidget(plots_, 1);

  connect(slider_, &QSlider::actionTriggered, this, [this] {
    const QScopedValueRollback guard(scrubbing_, true);
    workspace_.playMode().scrubTo(slider_->sliderPosition());
  });
  connect(events_, &EventStrip::chosen, &workspace.playMode(), &PlayMode::scrubTo);
  connect(speed_, &QComboBox::activated, this,
          [this] { workspace_.playMode().setSpeed(speed_->currentData().toDouble()); });
  connect(takes_, &QComboBox::activated, this,
          [this] { workspace_.playMode().showTake(takes_->currentData().toInt()); });
  // Limit the refresh rate during play: drawing the plots with every frame would slow a software renderer down.
  connect(&workspace, &Workspace::changed, this, [this] {
    if (isVisible() &&
        (!workspace_.playMode().isPlaying() || workspace_.playMode().isPaused() || sinceRefresh_.hasExpired(250)))
      refresh();
  });
  sinceRefresh_.start();
  listTakes();
}

void TimelinePanel::listTakes() {
  const Takes& takes = workspace_.playMode().takes();
  std::map<int, QString> titles{{takes.currentNumber(), QString("Take %1").arg(takes.currentNumber())}};
  for (const auto& [number, recording] : takes.others())
    titles[number] =
        QString("Take %1 (%2 s)").arg(number).arg(static_cast<double>(recording.steps) * stepSeconds, 0, 'f', 1);
  // Refill the combo box only on a change, since refilling disturbs its popup while that is open.
  if (titles == takeTitles_) return;
  takeTitles_ = titles;
  takes_->clear();
  for (const auto& [number, title] : titles) takes_->addItem(title, number);
  takes_->setCurrentIndex(takes_->findData(takes.currentNumber()));
  for (QWidget* widget : {static_cast<QWidget*>(takes_), discard_}) widget->setEnabled(titles.size() > 1);
}

void TimelinePanel::refresh() {
  listTakes();
  sinceRefresh_.restart();
  const PlaySession* play = workspace_.playMode().session();
  const std::int64_t step = workspace_.playMode().frame() ? workspace_.playMode().frame()->step : 0;
  const std::int64_t recorded = play ? play->progress().recorded : 0;
  slider_->setEnabled(play);
  play ? play->withEvents([&](const EventLog& log) { events_->showEvents(log, recorded); })
       : events_->showEvents({}, 0);
  if (!slider_->isSliderDown() && !scrubbing_) {
    slider_->setMaximum(static_cast<int>(recorded));
    slider_->setValue(static_cast<int>(step));
  }
  const auto seconds = [](std::int64_t steps) { return static_cast<double>(steps) * stepSeconds; };
  time_->setText(QString("%1 of %2 s").arg(seconds(step), 0, 'f', 1).arg(seconds(recorded), 0, 'f', 1));
  speed_->setCurrentIndex(speed_->findData(workspace_.playMode().speed()));

  const Level& level = workspace_.document().level();
  const Telemetry& last = workspace_.playMode().lastTelemetry();
  const auto plot = [&](const Telemetry& now, const Telemetry* ghost, std::int64_t upTo) {
    plots_->plot(&now, ghost, upTo, level.settings().speedUnit, toQt(level.nameOf(Target::Entity, now.vehicle)));
  };
  if (!play) return plot(last, nullptr, last.readings().empty() ? 0 : last.readings().back().step);
  play->withTelemetry([&](const Telemetry& now) { plot(now, now.vehicle == last.vehicle ? &last : nullptr, step); });
}

}  // namespace grouser
