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
#include "importers/opendrive/xodr_file.h"
#include "simcore/core/text.h"
#include "simcore/level/baked_level.h"
#include "simcore/level/roads/compiled_roads.h"

namespace grouser {

bool isLevelExport(const std::string& path) {
  return std::ranges::count(std::array{"glb", "obj", "json", "xodr", "png", "r16", "raw", "grouser-baked"},
                            fileExtension(path)) > 0;
}

Result<std::string> exportLevel(const Level& level, const ModelLibrary& models, const OutputGuard& guard,
                                const std::string& path) {
  const std::string extension = fileExtension(path);
  const auto write = [&](const auto& contents) {
    return guard.write(path, contents).map([] { return std::string(); });
  };
  if (!isLevelExport(path))
    return failure("its name must end in .glb, .obj, .json, .xodr, .png, .r16, .raw or .grouser-baked");
  if (extension == "glb") return write([&](const ByteSink& sink) { return writeLevelGlb(level, models, sink); });
  if (extension == "obj")
    return write([&](const ByteSink& sink) { return writeLevelObj(level, models, sink), Result<>(); });
  if (extension == "grouser-baked") return write(bakeLevel(level, models));
  if (extension == "json") return write(formatJson(laneGraph(level, compileRoadNetwork(level))));
  if (extension == "xodr") return exportOpenDrive(level, OpenDriveLayout::TwoWay, guard, path);
  const HeightmapFile file =
      heightmapFile(*compileRoads(level)->land.terrain, extension, joined(level.settings().credits, "; "));
  Result<> done = guard.write(path, file.bytes);
  if (done && !file.worldFile.empty())
    done = guard.write(path.substr(0, path.size() - extension.size()) + "rww", file.worldFile);
  return done.map([&] { return file.note; });
}

Result<std::string> exportOpenDrive(const Level& level, OpenDriveLayout layout, const OutputGuard& guard,
                                    const std::string& path) {
  const RoadNetwork network = compileRoadNetwork(level);
  if (network.stretches.empty()) return failure("the level has no roads");
  const bool needsRule = network.side == Side::Left && layout == OpenDriveLayout::TwoWay;
  return guard.write(path, xodr::format(describeAsOpenDrive(level, network, layout))).map([&] {
    return std::string(needsRule ? "Traffic keeps left here. SUMO 1.15 ignores that rule and drives each lane "
                                   "backward, so for SUMO use grouser export with --one-way-roads."
                                 : "");
  });
}

Result<> exportRun(Run& run, std::int64_t last, const OutputGuard& guard, const std::string& path, ReadWatch* watch) {
  return guard.write(path, [&](const ByteSink& sink) { return writeRunGlb(run, last, sink, watch); });
}

std::string pictureBytes(const QImage& image, const std::string& path) {
  const bool jpeg = fileExtension(path).starts_with("jp");
  QBuffer buffer;
  image.save(&buffer, jpeg ? "JPEG" : "PNG", jpeg ? 90 : -1);
  return buffer.data().toStdString();
}

}  // namespace grouser
