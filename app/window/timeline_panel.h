// The Timeline panel: a run's time slider, playback speed and takes, above the plots of its vehicle.
#pragma once

#include <QElapsedTimer>
#include <QWidget>
#include <map>

#include "app/window/workspace.h"

class QComboBox;
class QLabel;
class QSlider;

namespace grouser {

class EventStrip;
class PlotsPanel;

class TimelinePanel : public QWidget {
 public:
  TimelinePanel(Workspace& workspace, const QList<QAction*>& buttons);

 protected:
  void showEvent(QShowEvent* /*event*/) override { refresh(); }

 private:
  void refresh();
  void listTakes();

  Workspace& workspace_;
  QSlider* slider_;
  QLabel* time_;
  QComboBox* speed_;
  QComboBox* takes_;
  QWidget* discard_ = nullptr;         ///< The first of the buttons. It shows only beside the list of takes.
  std::map<int, QString> takeTitles_;  ///< By number.
  PlotsPanel* plots_;
  EventStrip* events_ = nullptr;
  QElapsedTimer sinceRefresh_;
  bool scrubbing_ = false;
};

}  // namespace grouser
