#include "editor/panels/place_dialogs.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

#include "editor/panels/record_form.h"
#include "editor/panels/style.h"
#include "importers/maps/map_tags.h"

namespace grouser {
namespace {

class MapPreview : public QWidget {
 public:
  MapPreview(const MapData& map, Box& area) : bounds_(map.bounds.grown(10)), area_(area) {
    setObjectName("preview");
    setMinimumSize(560, 420);
    setCursor(Qt::CrossCursor);
    for (const MapWay& way : map.highways) {
      for (std::size_t i = 1, count = meaningOf(way.tags) ? way.nodes.size() : 0; i < count; ++i) {
        const auto from = map.places.find(way.nodes[i - 1]);
        const auto to = map.places.find(way.nodes[i]);
        if (from != map.places.end() && to != map.places.end())
          lines_ << QLineF(from->second.x, from->second.z, to->second.x, to->second.z);
      }
    }
  }

 protected:
  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setTransform(toScreen());
    painter.setPen(QPen(palette().text(), 0));
    painter.drawLines(lines_);
    if (!area_.empty())
      painter.fillRect(QRectF(area_.low.x, area_.low.z, area_.size().x, area_.size().z), QColor(255, 170, 40, 90));
    painter.resetTransform();
    const Vec3 size = (area_.empty() ? bounds_.grown(-10) : area_).size() / 1000.0;
    painter.drawText(6, height() - 6, QString("%1 × %2 km").arg(size.x, 0, 'f', 2).arg(size.z, 0, 'f', 2));
  }
  void mousePressEvent(QMouseEvent* event) override {
    start_ = event->position();
    mouseMoveEvent(event);
  }
  void mouseMoveEvent(QMouseEvent* event) override {
    area_ = {};
    for (const QPointF& pixel : {start_, event->position()}) {
      const QPointF place = toScreen().inverted().map(pixel);
      if ((event->position() - start_).manhattanLength() > 6) area_.add(Vec3(place.x(), 0, place.y()));
    }
    update();
  }

 private:
  QTransform toScreen() const {
    const double scale = std::min(width() / bounds_.size().x, height() / bounds_.size().z);
    return QTransform()
        .translate(width() / 2.0, height() / 2.0)
        .scale(scale, scale)
        .translate(-bounds_.centre().x, -bounds_.centre().z);
  }

  Box bounds_;
  Box& area_;
  QList<QLineF> lines_;
  QPointF start_;
};

void addImportButtons(QDialog& dialog) {
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->addButton("Import", QDialogButtonBox::AcceptRole);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  dialog.layout()->addWidget(buttons);
}

}  // namespace

MapDialog::MapDialog(QWidget& window, const MapData& map) : QDialog(&window) {
  setWindowTitle("Import a map");
  auto* column = new QVBoxLayout(this);
  column->addWidget(plainLabel("Drag a box to take only a part. A click takes it all again."));
  column->addWidget(new MapPreview(map, options.area), 1);
  for (const auto& [text, flag] : {std::pair("Buildings", &options.buildings),
                                   {"Service roads: driveways and car park aisles", &options.serviceRoads}}) {
    auto* box = new QCheckBox(text);
    box->setChecked(*flag);
    connect(box, &QCheckBox::toggled, this, [set = flag](bool on) { *set = on; });
    column->addWidget(box);
  }
  addImportButtons(*this);
}

HeightmapDialog::HeightmapDialog(QWidget& window, const Heightmap& map, const Level& level) : QDialog(&window) {
  setWindowTitle("Import a heightmap");
  scale.width = std::max(level.terrain()->bounds().size().x, 10.0);
  auto* column = new QVBoxLayout(this);
  QLabel* picture = plainLabel();
  picture->setAlignment(Qt::AlignCenter);
  picture->setPixmap(QPixmap::fromImage(QImage(reinterpret_cast<const uchar*>(map.values.data()), map.columns, map.rows,
                                               2 * map.columns, QImage::Format_Grayscale16)
                                            .scaled(320, 320, Qt::KeepAspectRatio)));
  QLabel* note = plainLabel(
      QString("%1 × %2 pixels. It replaces the terrain. Lowest is the height of black, and Highest that of white.")
          .arg(map.columns)
          .arg(map.rows),
      true);
  auto* form = new RecordForm(&scale, fieldType<HeightmapScale>(), level);
  connect(form, &RecordForm::refused, note, &QLabel::setText);
  for (QWidget* widget : std::initializer_list<QWidget*>{picture, form, note}) column->addWidget(widget);
  addImportButtons(*this);
}

}  // namespace grouser
