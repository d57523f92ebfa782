#include "app/window/start_page.h"

#include <QFileInfo>
#include <QGridLayout>
#include <QLabel>
#include <QListWidget>
#include <string>
#include <string_view>

#include "editor/panels/style.h"
#include "importers/files/files.h"
#include "importers/project/samples.h"

namespace grouser {

StartPage::StartPage(QWidget& window, const QStringList& recent) : QDialog(&window) {
  setWindowTitle("Grouser");
  resize(800, 470);
  auto* grid = new QGridLayout(this);
  int columns = 0;
  const auto addList = [&](const QString& title) {
    auto* list = new QListWidget;
    list->setObjectName(title);
    list->setIconSize({26, 26});
    list->setSpacing(3);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QLabel* heading = plainLabel(title);
    heading->setStyleSheet("font-weight: bold");
    grid->addWidget(heading, 0, columns);
    grid->addWidget(list, 1, columns++);
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
      connect(list, signal, this, [this](const QListWidgetItem* item) {
        chosen = item->data(Qt::UserRole).toString().toStdString();
        accept();
      });
    }
    return list;
  };
  const auto add = [](QListWidget* list, const QString& icon, const QString& text, std::string_view source) {
    auto* item = new QListWidgetItem(iconNamed(icon), text, list);
    item->setData(Qt::UserRole, toQt(source));
    return item;
  };
  QListWidget* templates = addList("New level");
  QListWidget* shown = addList("Samples");
  QListWidget* files = addList("Recent");
  add(templates, "level", "Tutorial: a village in ten minutes", tutorial);
  add(templates, "new", "Flat ground", flatGround);
  for (const SampleEntry& sample : samples())
    add(sample.isTemplate ? templates : shown, sample.isTemplate ? "terrain" : "play", toQt(sample.title),
        std::string(samplePrefix) + sample.name);
  for (const QString& path : recent)
    add(files, "level", QFileInfo(path).fileName(), path.toStdString())->setToolTip(plainTip(path.toStdString()));
  add(files, "open", "Open…", browse);
  grid->addWidget(plainLabel("Or close this, and drop a model of a tank or a car on the view. F5 drives it.", true), 2,
                  0, 1, columns);
}

}  // namespace grouser
