// Formats a project file so that git can merge changes from two branches.
#pragma once

#include <string>

#include "simcore/level/fields/json_text.h"

namespace grouser {

/// The text of a project file, from what `levelToJson` gives. It is plain JSON, laid out so that git can merge it.
std::string formatProject(const Json& project);

}  // namespace grouser
