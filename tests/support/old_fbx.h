#pragma once

#include <string>

namespace grouser {

/// An FBX 6.1 file.
/// Two triangles of one material, one with an embedded texture, on a bone that a take lifts. The unit is the metre.
std::string oldFbx(bool binary, int version = 6100);

}  // namespace grouser
