#include "editor/document/layer_commands.h"

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "simcore/core/text.h"
#include "simcore/level/edit_builder.h"
#include "simcore/level/record_json.h"

namespace grouser {
namespace {

void changeLayers(Document& document, const std::string& label,
                  const std::function<void(std::vector<CollisionLayer>&)>& change) {
  EditBuilder edit(document.level(), label);
  edit.editSettings([&](LevelSettings& settings) { change(settings.layers); });
  document.apply(edit.finish());
}

}  // namespace

bool layersMeet(const CollisionLayer& a, const CollisionLayer& b) {
  return std::ranges::count(a.ignores, b.id) + std::ranges::count(b.ignores, a.id) == 0;
}

void setLayersMeet(Document& document, Id a, Id b, bool meet) {
  changeLayers(document, "Change which layers meet", [&](std::vector<CollisionLayer>& layers) {
    for (CollisionLayer& layer : layers) {
      if (layer.id == a || layer.id == b) std::erase(layer.ignores, layer.id == a ? b : a);
      if (layer.id == a && !meet) layer.ignores.push_back(b);
    }
  });
}

Result<> addLayer(Document& document) {
  const std::size_t count = document.level().settings().layers.size();
  if (count >= 32) return failure("A level can have 32 layers.");
  changeLayers(document, "Add layer", [&](auto& layers) {
    layers.push_back({{}, {}, "Layer " + std::to_string(count + 1)});
  });
  return {};
}

Result<> removeLayer(Document& document, Id layer) {
  const std::string name = inQuotes(document.level().nameOf(Target::Layer, layer));
  if (layer <= cameraLayer) return failure(name + " is built in. It can be renamed, but not removed.");
  for (const auto& [id, held] : document.level().entities()) {
    Entity entity = *held;
    bool uses = false;
    visitEntity(entity, FieldKind::Id, [&](const Field& row, void* value) {
      uses = uses || (row.target == Target::Layer && *static_cast<Id*>(value) == layer);
      return true;
    });
    if (uses) return failure(inQuotes(entity.name) + " uses " + name + ". Give it another layer first.");
  }
  changeLayers(document, "Remove layer", [&](std::vector<CollisionLayer>& layers) {
    std::erase_if(layers, [&](const CollisionLayer& listed) { return listed.id == layer; });
    for (CollisionLayer& other : layers) std::erase(other.ignores, layer);
  });
  return {};
}

}  // namespace grouser
