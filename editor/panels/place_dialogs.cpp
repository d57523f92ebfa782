#include "editor/panels/place_dialogs.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>
#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "editor/panels/record_form.h"
#include "editor/panels/style.h"
#include "importers/files/files.h"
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

/// A greyscale preview, from black at the lowest point to white at the highest, with the ground's aspect ratio.
QPixmap previewOf(const Heightmap& map) {
  constexpr double side = 320;
  const Vec2 shape = groundSizeOf(map).value_or(map.lastPixel());
  const glm::ivec2 size = glm::max(shape * (side / std::max(shape.x, shape.y)), 1.0);
  const auto [lowest, highest] = std::ranges::minmax(map.values);
  QImage image(size.x, size.y, QImage::Format_Grayscale8);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const float value = map.values[y * map.rows / size.y * map.columns + x * map.columns / size.x];
      image.scanLine(y)[x] =
          static_cast<uchar>(255 * (highest > lowest ? (value - lowest) / (highest - lowest) : 0.5F));
    }
  }
  return QPixmap::fromImage(image);
}

QString descriptionOf(const Heightmap& map) {
  QString text = QString("%1 × %2 pixels").arg(map.columns).arg(map.rows);
  const std::optional<Vec2> size = groundSizeOf(map);
  if (size) text += QString(" over %1 × %2 m").arg(size->x, 0, 'f', 0).arg(size->y, 0, 'f', 0);
  const auto [lowest, highest] = std::ranges::minmax(map.values);
  if (map.inMetres) text += QString(", from %1 to %2 m high").arg(lowest, 0, 'f', 0).arg(highest, 0, 'f', 0);
  text += ". It replaces the terrain.";
  if (size && map.georeference->system) text += " It knows its place on the Earth, so a map lands on it rightly.";
  if (!map.inMetres) text += " Lowest is the height of black, and Highest that of white.";
  for (const std::string& warning : map.warnings) text += ' ' + toQt(warning);
  return text;
}

}  // namespace

MapDialog::MapDialog(QWidget& window, const MapData& map) : QDialog(&window) {
  setWindowTitle("Import a map");
  auto* column = new QVBoxLayout(this);
  column->addWidget(plainLabel("Drag a box to take only a part. A click takes it all again."));
  column->addWidget(new MapPreview(map, options.area), 1);
  for (const auto& [text, flag] : {std::pair("Buildings", &options.buildings),
                                   {"Scenery: water, land use, trees, walls and lamps", &options.scenery},
                                   {"Service roads: driveways and car park aisles", &options.serviceRoads}}) {
    auto* box = new QCheckBox(text);
    box->setChecked(*flag);
    connect(box, &QCheckBox::toggled, this, [set = flag](bool on) { *set = on; });
    column->addWidget(box);
  }
  addImportButtons(*this);
}

HeightmapDialog::HeightmapDialog(QWidget& window, const std::string& path, int rawColumns, Heightmap& map,
                                 const Level& level)
    : QDialog(&window) {
  setWindowTitle("Import a heightmap");
  if (!groundSizeOf(map)) scale.width = std::max(level.terrain()->bounds().size().x, 10.0);
  auto* column = new QVBoxLayout(this);
  QLabel* picture = plainLabel();
  picture->setAlignment(Qt::AlignCenter);
  QLabel* note = plainLabel({}, true);
  auto* form = new RecordForm(&scale, fieldType<HeightmapScale>(), level);
  connect(form, &RecordForm::refused, note, &QLabel::setText);
  for (QLineEdit* line : form->findChildren<QLineEdit*>()) line->setPlaceholderText("auto");
  const auto showMap = [this, &map, picture, note, form] {
    scale.lowest = map.inMetres ? std::nullopt : std::optional(0.0);
    scale.highest = map.inMetres ? std::nullopt : std::optional(HeightmapScale::defaultHighest);
    picture->setPixmap(previewOf(map));
    note->setText(descriptionOf(map));
    form->refresh();
  };
  showMap();
  column->addWidget(picture);
  if (const std::vector<HeightEncoding> encodings = encodingsFor(path); !encodings.empty()) {
    auto* choice = new QComboBox;
    choice->setObjectName("encoding");
    for (const HeightEncoding encoding : encodings) choice->addItem(toQt(choiceName(encoding)));
    choice->setCurrentText(toQt(choiceName(map.encoding)));
    connect(choice, &QComboBox::activated, this, [=, &map](int index) {
      Result<Heightmap> read = readHeightmap(path, rawColumns, encodings[index]);
      if (read) map = std::move(*read);
      read ? showMap() : note->setText(toQt(read.error()));
      choice->setCurrentText(toQt(choiceName(map.encoding)));
    });
    auto* line = new QHBoxLayout;
    line->addWidget(plainLabel("Encoding"));
    line->addWidget(choice);
    line->addStretch();
    column->addLayout(line);
  }
  column->addWidget(form);
  column->addWidget(note);
  addImportButtons(*this);
}

}  // namespace grouser
