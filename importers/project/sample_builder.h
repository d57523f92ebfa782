// Helpers for building the sample projects in code.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "importers/project/project.h"
#include "simcore/level/roads/network.h"
#include "simcore/level/scenery_settings.h"

namespace grouser {

/// Collects a sample's assets, roads, houses, trees and traffic into one edit of a new project.
class SampleBuilder {
 public:
  /// Adds built-in models, named without ".fbx".
  Result<> addAssets(const std::vector<std::string>& names);
  Id asset(const std::string& name) const { return assets_.at(name); }
  const Assets& files() const { return project_.assets; }
  Vec3 onGround(double x, double z) const;

  Id addGroup(const std::string& name);
  /// Points are x, the height above the terrain, and z.
  Id addRoad(const std::string& name, RoadSettings settings, const std::vector<Vec3>& points);
  void addJunction(const std::string& name, JunctionKind kind, double x, double z);
  /// Each plot's three components are x, z and the heading in degrees.
  void addHouses(const std::vector<Vec3>& plots);
  /// Scatters trees within `area`, clear of the roads and the houses, and only where `grows` returns true.
  void addTrees(int count, const Box& area, const std::function<bool(const Vec3&)>& grows);
  void setTraffic(int cars, const std::vector<std::pair<std::string, double>>& mix);

  Project finish();

  EditBuilder& edit() { return edit_; }

 private:
  Id addPrefab(const std::string& name, Id model, ColliderShape shape);
  Entity instance(Id prefab, Id group, int number, const Vec3& plot);

  Project project_;
  EditBuilder edit_{project_.level, "Sample"};
  std::map<std::string, Id> assets_;
  Id roads_;
  std::vector<Vec3> taken_;
};

}  // namespace grouser
