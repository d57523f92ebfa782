#include "editor/export/export_file.h"

#include <QBuffer>
#include <QImage>
#include <algorithm>
#include <array>
#include <utility>

#include "editor/export/heightmap_export.h"
#include "editor/export/lane_graph.h"
#include "editor/export/level_export.h"
#include "importers/files/files.h"
#include "simcore/base/text.h"
#include "simcore/roads/roadscape.h"

namespace grouser {

bool isLevelExport(const std::string& path) {
  return std::ranges::count(std::array{"glb", "obj", "json", "png", "r16", "raw"}, fileExtension(path)) > 0;
}

Result<std::string> exportLevel(const Level& level, const ModelLibrary& models, const std::string& path) {
  const std::string extension = fileExtension(path);
  std::string note;
  Result<std::string> bytes = failure("its name must end in .glb, .obj, .json, .png, .r16 or .raw");
  if (extension == "glb") bytes = levelGlb(level, models);
  if (extension == "obj") bytes = levelObj(level, models);
  if (extension == "json") bytes = formatJson(laneGraph(level, compileRoads(level)));
  if (extension == "png" || extension == "r16" || extension == "raw") {
    HeightmapFile file =
        heightmapFile(*buildRoadscape(level)->land.terrain, extension, joined(level.settings().credits, "; "));
    if (!file.worldFile.empty()) {
      const Result<> written = writeFile(path.substr(0, path.size() - extension.size()) + "rww", file.worldFile);
      if (!written) return failure(written.error());
    }
    bytes = std::move(file.bytes);
    note = file.note;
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
