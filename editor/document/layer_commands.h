// Commands that edit a level's collision layers, and which pairs of layers collide.
#pragma once

#include "editor/document/document.h"

namespace grouser {

bool layersMeet(const CollisionLayer& a, const CollisionLayer& b);
void setLayersMeet(Document& document, Id a, Id b, bool meet);
Result<> addLayer(Document& document);
/// Fails if the layer is built in or an entity uses it.
Result<> removeLayer(Document& document, Id layer);

}  // namespace grouser
