#pragma once

#include <array>
#include <cmath>
#include <numbers>
#include <vector>

// The scenes that both Grouser and Jolt run, in plain numbers.
namespace grouser {

/// Vehicles that each go round a circle of their own, starting at its least x and heading along +Z.
struct FieldPlan {
  struct Place {
    double x, z;
  };
  struct Block {
    Place place;
    double width, height, mass;
  };

  const char* name;
  bool tracked;
  int vehicles;
  double radius;
  bool withProps = false;

  static constexpr int cells = 512;
  static constexpr double cellSize = 2;
  static constexpr double speed = 5;
  static constexpr int settlingSteps = 240;
  static constexpr int timedSteps = 900;

  static double heightAt(double x, double z) {
    return 0.25 * std::sin(x / 2.3) * std::cos(z / 2.9) + std::sin(x / 31 + z / 43);
  }

  Place placeOf(int vehicle, double turns, double distance) const {
    const int columns = static_cast<int>(std::ceil(std::sqrt(vehicles)));
    const int row = vehicle / columns;
    const double angle = 2 * std::numbers::pi * turns;
    return {(vehicle % columns + 0.5) * 1000 / columns - 500 - distance * std::cos(angle),
            (row + 0.5) * 1000 / columns - 500 + distance * std::sin(angle)};
  }

  /// For each vehicle: a fixed slab and then five loose boxes in its way, and nineteen fixed boxes beside it.
  std::vector<Block> blocks() const {
    std::vector<Block> all;
    for (int vehicle = 0; withProps && vehicle < vehicles; ++vehicle) {
      for (int i = 0; i < 5; ++i)
        all.push_back({placeOf(vehicle, 0.2 + 0.15 * i, radius + 1.1 * (i - 2)), 1.5, 1.5, 200});
      all.push_back({placeOf(vehicle, 0.1, radius), 2, 0.2, 0});
      for (int i = 0; i < 19; ++i) all.push_back({placeOf(vehicle, i / 19.0, radius + (i % 2 ? 7 : -7)), 1.5, 1.5, 0});
    }
    return all;
  }
};

inline constexpr std::array fieldPlans{FieldPlan{"tanks-500", true, 500, 15}, FieldPlan{"cars-1000", false, 1000, 11},
                                       FieldPlan{"props", true, 100, 15, true}};

}  // namespace grouser
