// The Assets panel: thumbnails of the catalogue's items, to be dragged into the view.
#pragma once

#include <QListWidget>
#include <QTimer>
#include <future>
#include <map>
#include <string>

#include "editor/document/catalogue.h"

namespace grouser {

class AssetsPanel : public QListWidget {
  Q_OBJECT

 public:
  explicit AssetsPanel(Document& document);

  /// Shows only the items whose name or group has this text.
  void search(const QString& text);
  bool isDrawing() const { return drawing_.valid() || timer_.isActive(); }

 Q_SIGNALS:
  /// An item was activated, such as by a double click.
  void chosen(const QString& key);

 protected:
  QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;
  void showEvent(QShowEvent* event) override;

 private:
  void refresh();
  void drawNext();

  Document& document_;
  std::map<std::string, QIcon> pictures_;
  QString wanted_;
  QTimer timer_;
  std::string drawn_;
  std::future<QImage> drawing_;
};

}  // namespace grouser
