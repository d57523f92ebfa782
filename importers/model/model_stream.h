#pragma once

#include <iosfwd>
#include <string>

#include "simcore/core/result.h"
#include "simcore/level/geometry/model.h"

// How a model passes from the program that reads it to the one that asked. It is no file format: both ends are one
// build.
namespace grouser {

void serialise(const Model& model, std::ostream& stream);
/// Checks every index, since the sender's memory may have been corrupted by the file.
Result<Model> deserialise(std::string bytes);

}  // namespace grouser
