#pragma once

#include <optional>
#include <string>

#include "editor/document/document.h"

namespace grouser {

/// The selected entities, with all below them and the models and prefabs that they use, as the text of a project.
std::string copySelection(const Document& document);

/// Adds the entities of such a text, and selects them. They keep their places unless `around` gives the point of the
/// ground that they are to stand about.
Result<> paste(Document& document, const std::string& text, const std::optional<Vec3>& around = {});

}  // namespace grouser
