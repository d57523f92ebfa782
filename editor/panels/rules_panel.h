// The Rules panel: the level's rules in words, and a form for the one that is chosen.
#pragma once

#include <QSplitter>

#include "editor/document/document.h"

class QListWidget;

namespace grouser {

class Inspector;

/// It keeps its rule while other things are selected, so that they can be looked at and moved.
class RulesPanel : public QSplitter {
  Q_OBJECT

 public:
  explicit RulesPanel(Document& document);

 Q_SIGNALS:
  void refused(const QString& reason);
  /// A rule has been selected, so the panel should come to the front.
  void asked();

 private:
  void follow(const Edit& edit);
  void list();
  void choose(Id rule);
  bool isRule(Id id) const;

  Document& document_;
  QListWidget* rows_;
  Inspector* form_;
  QWidget* remove_ = nullptr;
  std::set<Id> rules_;
  Id chosen_;
};

}  // namespace grouser
