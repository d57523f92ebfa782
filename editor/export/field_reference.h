// Generates the reference page of a project's fields.
#pragma once

#include <string>

namespace grouser {

/// Every field that a project can hold, as Markdown, from the field tables.
std::string fieldReference();

}  // namespace grouser
