// Checks each edit incrementally against the size limits and the fields' ranges.
#pragma once

#include <unordered_map>

#include "simcore/core/result.h"
#include "simcore/level/level.h"

namespace grouser {

/// Tells whether an edit would leave a level that could not be opened again. It keeps running totals, so that a check
/// costs as much as the edit and not as much as the level.
class LimitTracker {
 public:
  /// What a level, or one record, adds to each limited count.
  struct Totals {
    double entities = 0;
    double assets = 0;
    double prefabs = 0;
    double vehicles = 0;
    double roadKilometres = 0;
    double listItems = 0;
    double jsonValues = 0;
    double megabytes = 0;  ///< An upper estimate of the size of the saved text.
  };

  explicit LimitTracker(const Level& level = Level());

  /// Counts an edit that has been applied to `level`. It fails if the edit has put a value out of range, or has raised
  /// a count past its limit; the caller then applies the inverse, and counts that too. A failure gives only the cause.
  Result<> count(const Level& level, const Edit& edit);

 private:
  void countRoad(const Level& level, Id id);

  Totals totals_;
  /// By road. Stored because a parent's scale changes a road's length.
  std::unordered_map<Id, double> roadKilometres_;
};

}  // namespace grouser
