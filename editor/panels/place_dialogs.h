#pragma once

#include <QDialog>
#include <string>

#include "importers/maps/heightmap.h"
#include "importers/maps/map_import.h"

namespace grouser {

/// Shows a map's roads, among which a drag chooses the part to take.
class MapDialog : public QDialog {
 public:
  MapDialog(QWidget& window, const MapData& map);

  MapOptions options;
};

/// Shows what a heightmap's file says, and asks what it does not. Choosing another encoding reads `map` again.
class HeightmapDialog : public QDialog {
 public:
  HeightmapDialog(QWidget& window, const std::string& path, int rawColumns, Heightmap& map, const Level& level);

  HeightmapScale scale;
};

}  // namespace grouser
