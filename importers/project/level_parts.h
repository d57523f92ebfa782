#pragma once

#include <QDir>
#include <map>
#include <string>

#include "simcore/level/level_json.h"

namespace grouser {

// Parts of a level as JSON, in the form that a project gives them, so that they are checked and migrated alike.

QDir folderOfFile(const std::string& path);
std::string storedPathIn(const QDir& folder, const std::string& full);
std::string fullPathIn(const QDir& folder, const std::string& stored);

/// A project of just these records.
Json recordsToJson(const std::map<Id, Value>& records, const LevelWriter& writer);

Json editToJson(const Edit& edit, const LevelWriter& writer);
/// `level` is what it is to be applied to.
Result<Edit> editFromJson(const Json& json, const Level& level, const LevelReader& reader);

}  // namespace grouser
