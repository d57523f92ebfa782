// Builds the drawn mesh of roads: asphalt, markings, shoulders, bridges and roundabout islands.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "simcore/level/geometry/rigged_model.h"
#include "simcore/level/roads/compiled_roads.h"
#include "simcore/view/road_markings.h"

namespace grouser {

/// What is drawn of the roads in one square of the level.
class RoadMesh {
 public:
  explicit RoadMesh(const Vec3& origin);

  void addPaving(const Paving& paving, const Terrain& terrain);
  void addMarkings(const std::vector<Marking>& markings);

  const Vec3& origin() const { return origin_; }
  /// Whether a model from an earlier `finish` has the same geometry as this mesh.
  bool matches(const RiggedModel& model) const;
  /// Returns the model. Pass false for a short-lived one, such as a patch, which is not worth merging with others.
  std::shared_ptr<const RiggedModel> finish(bool lasting = true);

 private:
  enum Layer { Asphalt, Paint, Shoulder, Concrete, Grass, Gravel, Dirt, LayerCount };

  void add(Layer layer, std::initializer_list<Vec3> corners);

  Vec3 origin_;
  std::vector<Mesh> meshes_;
};

}  // namespace grouser
