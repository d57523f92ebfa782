#pragma once

#include <QDir>
#include <QFile>
#include <QTemporaryDir>
#include <iostream>

#include <gmock/gmock.h>

#include "importers/files/files.h"
#include "simcore/level/level_json.h"

namespace grouser {

using testing::HasSubstr;

/// The message of a failure, or nothing for a success. So `EXPECT_EQ(errorOf(x), "")` prints what went wrong.
template <class T>
std::string errorOf(const Result<T>& result) {
  return result ? "" : result.error();
}

/// Prints a figure that the manual quotes. `ctest -V` shows these.
inline void measured(const std::string& what, double value) {
  std::cout << "measured " << what << ": " << value << '\n';
}

/// A level as it would be saved.
inline std::string textOf(const Level& level) {
  return formatJson(levelToJson(
      level, {[](const std::string& path) { return path; },
              [](const TerrainTile& tile) { return std::to_string(std::hash<std::string>()(encodeTile(tile))); }}));
}

/// A folder that lasts as long as the test.
class Scratch {
 public:
  std::string operator/(const std::string& name) const { return folder_.filePath(toQt(name)).toStdString(); }

  std::string write(const std::string& name, const std::string& bytes) const {
    QDir().mkpath(QFileInfo(toQt(*this / name)).path());
    EXPECT_EQ(errorOf(writeFile(*this / name, bytes)), "");
    return *this / name;
  }
  std::string read(const std::string& name) const { return readFile(*this / name).value_or(""); }

  /// The sample tank's FBX and its textures. Returns the FBX's path.
  std::string copyTank(const std::string& folder = "") const {
    for (const char* part : {"hull", "track", "turret", "wheels"})
      copySample(folder, std::string("tank_") + part + ".png");
    return copySample(folder, "tank.fbx");
  }
  std::string copySample(const std::string& folder, const std::string& name) const {
    return write(folder + name, readFile(SOURCE_FOLDER "/resources/models/" + name).value());
  }

 private:
  QTemporaryDir folder_;
};

}  // namespace grouser
