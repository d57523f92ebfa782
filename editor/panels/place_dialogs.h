// The dialogs that preview a map or a heightmap and ask for its import options.
#pragma once

#include <QDialog>
#include <string>

#include "importers/maps/heightmap.h"
#include "importers/maps/map_import.h"

namespace grouser {

/// Shows a map's roads. The user can drag a box to import only a part.
class MapDialog : public QDialog {
 public:
  MapDialog(QWidget& window, const MapData& map);

  MapOptions options;
};

/// Previews a heightmap, and asks for the size and heights that its file lacks. Changing the encoding rereads `map`.
class HeightmapDialog : public QDialog {
 public:
  HeightmapDialog(QWidget& window, const std::string& path, int rawColumns, Heightmap& map, const Level& level);

  HeightmapScale scale;
};

}  // namespace grouser
