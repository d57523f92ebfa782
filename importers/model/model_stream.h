// Serialises a model to pass it from the reader process to its parent. This is not a file format and has no version:
// both ends come from the same build.
#pragma once

#include <iosfwd>
#include <string>

#include "simcore/core/result.h"
#include "simcore/level/geometry/model.h"

namespace grouser {

void serialise(const Model& model, std::ostream& stream);
/// Checks every index, since a malformed model file may have corrupted the reader process's memory.
Result<Model> deserialise(std::string bytes);

}  // namespace grouser
