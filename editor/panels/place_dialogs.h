#pragma once

#include <QDialog>

#include "importers/maps/heightmap.h"
#include "importers/maps/map_import.h"

namespace grouser {

/// Shows a map's roads, among which a drag chooses the part to take.
class MapDialog : public QDialog {
 public:
  MapDialog(QWidget& window, const MapData& map);

  MapOptions options;
};

/// Asks what a heightmap's file does not say.
class HeightmapDialog : public QDialog {
 public:
  HeightmapDialog(QWidget& window, const Heightmap& map, const Level& level);

  HeightmapScale scale;
};

}  // namespace grouser
