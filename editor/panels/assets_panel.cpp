#include "editor/panels/assets_panel.h"

#include <QMimeData>
#include <QUrl>
#include <algorithm>
#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include "editor/panels/style.h"
#include "editor/panels/thumbnail.h"
#include "importers/files/files.h"

namespace grouser {

namespace {

constexpr int thumbnailSide = 52;

std::string keyOfItem(const QListWidgetItem& item) { return item.data(Qt::UserRole).toString().toStdString(); }

}  // namespace

AssetsPanel::AssetsPanel(Document& document) : document_(document) {
  setViewMode(IconMode);
  setMovement(Static);
  setResizeMode(Adjust);
  setIconSize({thumbnailSide, thumbnailSide});
  setGridSize({thumbnailSide + 14, thumbnailSide + fontMetrics().height() + 8});
  setDragEnabled(true);
  setDragDropMode(DragOnly);
  connect(this, &QListWidget::itemActivated, this,
          [this](const QListWidgetItem* item) { Q_EMIT chosen(toQt(keyOfItem(*item))); });
  const auto startOver = [this] {
    std::erase_if(pictures_, [](const auto& entry) {
      return std::ranges::count(builtInItems(), entry.first, &CatalogueItem::key) == 0;
    });
    drawn_.clear();
    refresh();
  };
  connect(&document, &Document::replaced, this, startOver);
  connect(&document, &Document::edited, this, [=](const Edit& edit) {
    const auto counts = [](const Change& change) { return change.concerns<AssetEntry>() || change.concerns<Prefab>(); };
    if (edit.empty() || std::ranges::any_of(edit.changes, counts)) startOver();
  });
  timer_.setInterval(15);
  connect(&timer_, &QTimer::timeout, this, &AssetsPanel::drawNext);
  refresh();
}

void AssetsPanel::refresh() {
  // Update the rows in place: this may run during a drag, and the dragged row must not be deleted.
  std::vector<CatalogueItem> items = builtInItems();
  for (CatalogueItem& own : itemsOf(document_.level())) items.push_back(std::move(own));
  while (count() > std::ssize(items)) delete takeItem(count() - 1);
  for (int i = 0; i < std::ssize(items); ++i) {
    QListWidgetItem* row = i < count() ? item(i) : new QListWidgetItem(this);
    row->setText(items[i].key == "block" ? "Pushable" : toQt(items[i].title));
    row->setData(Qt::UserRole, toQt(items[i].key));
    row->setToolTip(plainTip(items[i].group + ": " + items[i].title + ". Drag it into the view, or double click."));
    row->setIcon(pictures_.contains(items[i].key) ? pictures_[items[i].key] : iconNamed("mesh"));
    row->setSizeHint(gridSize());
    row->setHidden(
        !(row->text() + ' ' + toQt(items[i].title + ' ' + items[i].group)).contains(wanted_, Qt::CaseInsensitive));
  }
  if (isVisible()) timer_.start();
}

void AssetsPanel::search(const QString& text) {
  wanted_ = text.trimmed();
  refresh();
}

void AssetsPanel::showEvent(QShowEvent* /*event*/) { timer_.start(); }

void AssetsPanel::drawNext() {
  if (drawing_.valid()) {
    if (drawing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    const QImage image = drawing_.get();
    if (!drawn_.empty()) pictures_[drawn_] = image.isNull() ? iconNamed("group") : QIcon(QPixmap::fromImage(image));
    refresh();
  }
  for (int i = 0; i < count(); ++i) {
    if (pictures_.contains(drawn_ = keyOfItem(*item(i)))) continue;
    const bool builtIn = i < std::ssize(builtInItems());
    drawing_ = std::async(std::launch::async,
                          [builtIn, key = drawn_, look = builtIn ? Appearance() : lookOfItem(document_, drawn_)] {
                            return drawThumbnail(builtIn ? lookOfBuiltIn(key) : look, 2 * thumbnailSide);
                          });
    return;
  }
  timer_.stop();
}

QMimeData* AssetsPanel::mimeData(const QList<QListWidgetItem*>& items) const {
  auto* mime = new QMimeData;
  QUrl url;
  url.setScheme("grouser");
  url.setPath(toQt(keyOfItem(*items[0])));
  mime->setUrls({url});
  return mime;
}

}  // namespace grouser
