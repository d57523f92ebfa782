// Fills a field that refers to an entity with what the user clicks in the view.
#pragma once

#include "editor/tools/tool.h"

namespace grouser {

/// What a click would give to the document's pick request, or null. A zone can be clicked anywhere inside.
Id referenceUnder(const Document& document, const Pointer& pointer);
/// Grants the request. It fails, and the request stays, if nothing that suits the field is under the pointer.
Result<> pickReference(Document& document, const Pointer& pointer);
std::string pickHint(const Document& document);

}  // namespace grouser
