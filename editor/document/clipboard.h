// Copy and paste of entities. The clipboard holds them as project JSON.
#pragma once

#include <optional>
#include <string>

#include "editor/document/document.h"

namespace grouser {

/// Returns the selected entities, their descendants, and the models and prefabs that they use, as project JSON.
std::string copySelection(const Document& document);

/// Adds the entities in `text`, which comes from `copySelection`, and selects them. They keep their positions, unless
/// `around` gives a point on the ground to centre them on.
Result<> paste(Document& document, const std::string& text, const std::optional<Vec3>& around = {});

}  // namespace grouser
