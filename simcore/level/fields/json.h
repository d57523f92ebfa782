// Converts values to and from JSON through their field tables.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "simcore/level/fields/fields.h"
#include "simcore/level/fields/json_text.h"

namespace grouser {

/// The value of a lower-case key, which people may have typed in another case. Null if there is none.
const Json* findKey(const Json& object, std::string_view key);
/// Checks the "format" and "version" keys that begin each Grouser file, and returns the version. `what` names the kind
/// of file in messages, such as "a Grouser rig".
Result<int> readVersion(const Json& json, std::string_view format, const std::string& what, int newest);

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

  /// Reads one field. `value` points at the field itself, not at the record that holds it.
  Result<> readField(const Json& json, void* value, const Field& row) {
    return readValue(json, value, *row.type, row, row.key);
  }

  /// The paths of the keys that no table lists.
  std::vector<std::string> unknownPaths;

 private:
  Result<> readValue(const Json& json, void* value, const FieldType& type, const Field& row, const std::string& path);

  std::size_t listItems_ = 0;
};

template <class T>
Json toJson(const T& value) {
  return toJson(&value, fieldType<T>());
}

}  // namespace grouser
