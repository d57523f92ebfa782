#include "simcore/sim/controllers/controller.h"

namespace grouser {

LayerFilter filterFor(const LevelSettings& settings, Id layer) {
  const auto bitOf = [&](Id id) {
    for (std::size_t i = 0; i < std::min<std::size_t>(settings.layers.size(), 32); ++i) {
      if (settings.layers[i].id == id) return 1U << i;
    }
    return 0U;
  };
  LayerFilter filter{bitOf(layer) ? bitOf(layer) : ~0U};
  for (const CollisionLayer& listed : settings.layers) {
    if (listed.id != layer) continue;
    for (const Id ignored : listed.ignores) filter.mask &= ~bitOf(ignored);
  }
  return filter;
}

}  // namespace grouser
