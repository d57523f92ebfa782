#include "editor/export/export_file.h"

#include <QBuffer>
#include <QImage>
#include <algorithm>
#include <array>

#include "editor/export/lane_graph.h"
#include "editor/export/level_export.h"
#include "importers/files/files.h"
#include "importers/maps/heightmap.h"
#include "simcore/base/text.h"
#include "simcore/roads/roadscape.h"

namespace grouser {
namespace {

std::string heightmapBytes(const Heightmap& map, bool png, const std::string& credits) {
  std::string bytes;
  if (png) {
    QBuffer buffer;
    QImage image(reinterpret_cast<const uchar*>(map.values.data()), map.columns, map.rows, 2 * map.columns,
                 QImage::Format_Grayscale16);
    if (!credits.empty()) image.setText("Copyright", toQt(credits));
    image.save(&buffer, "PNG");
    return buffer.data().toStdString();
  }
  for (const std::uint16_t value : map.values) bytes += {static_cast<char>(value & 255), static_cast<char>(value >> 8)};
  return bytes;
}

}  // namespace

bool isLevelExport(const std::string& path) {
  return std::ranges::count(std::array{"glb", "obj", "json", "png", "r16"}, fileExtension(path)) > 0;
}

Result<std::string> exportLevel(const Level& level, const ModelLibrary& models, const std::string& path) {
  const std::string extension = fileExtension(path);
  std::string note;
  Result<std::string> bytes = failure("its name must end in .glb, .obj, .json, .png or .r16");
  if (extension == "glb") bytes = levelGlb(level, models);
  if (extension == "obj") bytes = levelObj(level, models);
  if (extension == "json") bytes = formatJson(laneGraph(level, compileRoads(level)));
  if (extension == "png" || extension == "r16") {
    const auto [map, scale] = heightmapOf(*buildRoadscape(level)->land.terrain);
    bytes = heightmapBytes(map, extension == "png", joined(level.settings().credits, "; "));
    note = "It has " + std::to_string(map.columns) + " × " + std::to_string(map.rows) + " pixels over " +
           formatNumber(scale.width) + " × " + formatNumber(scale.length.value_or(0)) + " m. Black is " +
           formatNumber(scale.lowest) + " m high, and white " + formatNumber(scale.highest) + " m.";
    if (extension == "r16") note += " To import it, give --columns " + std::to_string(map.columns) + '.';
  }
  return bytes.and_then([&](const std::string& whole) { return writeFile(path, whole); }).map([&] { return note; });
}

std::string pictureBytes(const QImage& image, const std::string& path) {
  const bool jpeg = fileExtension(path).starts_with("jp");
  QBuffer buffer;
  image.save(&buffer, jpeg ? "JPEG" : "PNG", jpeg ? 90 : -1);
  return buffer.data().toStdString();
}

}  // namespace grouser
