#pragma once

#include "editor/document/document.h"

namespace grouser {

bool layersMeet(const CollisionLayer& a, const CollisionLayer& b);
void setLayersMeet(Document& document, Id a, Id b, bool meet);
Result<> addLayer(Document& document);
/// Refuses one that is built in or in use.
Result<> removeLayer(Document& document, Id layer);

}  // namespace grouser
