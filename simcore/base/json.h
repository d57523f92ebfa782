#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "simcore/base/fields.h"
#include "simcore/base/result.h"

namespace grouser {

using Json = nlohmann::ordered_json;

/// Comments are allowed. A failure names the line and the column.
Result<Json> parseJson(std::string_view text);
/// Indented, with short lists and objects on one line each, so that a small change is a small diff.
std::string formatJson(const Json& json);

Json toJson(const void* value, const FieldType& type);

/// Reads values through their field tables, checking types and ranges. Keys that are absent keep their values.
class JsonReader {
 public:
  /// `path` names the value in messages. Keys for which `isHandled` holds are the caller's to read.
  Result<> read(const Json& json, void* value, const FieldType& type, const std::string& path,
                bool (*isHandled)(std::string_view key) = nullptr);
  template <class T>
  Result<> read(const Json& json, T& value, const std::string& path) {
    return read(json, &value, fieldType<T>(), path);
  }

  /// Into the value itself, not the record that holds it.
  Result<> readField(const Json& json, void* value, const Field& row) {
    return readValue(json, value, *row.type, row, row.key);
  }

  /// The paths of the keys that no table lists.
  std::vector<std::string> unknownPaths;

 private:
  Result<> readValue(const Json& json, void* value, const FieldType& type, const Field& row, const std::string& path);
};

template <class T>
Json toJson(const T& value) {
  return toJson(&value, fieldType<T>());
}

}  // namespace grouser
