// The list beside a packed model that says where its files now are. A model may name a file by an absolute path, and
// the model itself is never rewritten, so the list is what leads it to the copy.
#pragma once

#include <map>
#include <string>

#include "simcore/core/result.h"

namespace grouser {

/// From a file's name as the model gives it to its path from the model's folder.
using Relocations = std::map<std::string, std::string>;

/// Such as "tank.obj.grouser-files".
std::string relocationsFileFor(const std::string& modelPath);
/// The failures name the file.
Result<Relocations> readRelocations(const std::string& modelPath);
Result<> writeRelocations(const std::string& modelPath, const Relocations& relocations);

}  // namespace grouser
