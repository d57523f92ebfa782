// Reads and writes the list beside a packed model that says where its textures and other files were copied. A model may
// name a file by an absolute path, and packing never rewrites the model, so the reader needs this list.
#pragma once

#include <map>
#include <string>

#include "simcore/core/result.h"

namespace grouser {

/// Maps a file reference, as the model spells it, to the file's path from the model's folder.
using Relocations = std::map<std::string, std::string>;

/// Such as "tank.obj.grouser-files".
std::string relocationsFileFor(const std::string& modelPath);
/// The error messages of these two functions name the file.
Result<Relocations> readRelocations(const std::string& modelPath);
Result<> writeRelocations(const std::string& modelPath, const Relocations& relocations);

}  // namespace grouser
