// Lists and rewrites the file paths that a record holds. Only assets and the level's settings hold any.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "simcore/level/level.h"

namespace grouser {

using ConvertPath = std::function<std::string(const std::string&)>;

/// A copy of the record in which the path of each model, image and sound has been through `convert`.
template <class T>
T withPaths(T record, const ConvertPath& convert) {
  visitFields(&record, fieldType<T>(), FieldKind::Text, [&](const Field& row, void* value) {
    std::string& path = *static_cast<std::string*>(value);
    if (row.isFile && !path.empty()) path = convert(path);
    return true;
  });
  return record;
}

template <class T>
std::vector<std::string> pathsOf(const T& record) {
  std::vector<std::string> paths;
  withPaths(record, [&](const std::string& path) { return paths.emplace_back(path); });
  return paths;
}

/// The sound files of the level and of its models.
std::vector<std::string> soundPathsOf(const Level& level);
/// The images of the level's ground materials.
std::vector<std::string> groundTexturesOf(const Level& level);

}  // namespace grouser
