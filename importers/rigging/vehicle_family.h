// Tells what sort of vehicle a model is, and from that how large it should be.
#pragma once

#include <string>

#include "importers/rigging/body_profile.h"
#include "importers/rigging/evidence.h"

namespace grouser {

struct FamilyGuess {
  VehicleType type = VehicleType::Auto;
  double scale = 1;
  std::string noun;  ///< Such as "a lorry".
  double lead = 0;   ///< Over the best family of another type.
};

/// What the other stages have found.
struct FamilyClues {
  bool isArmed = false;
  bool hasTool = false;
  bool isTrailer = false;
  bool towsTrailer = false;
};

/// Whether the model's name is that of some sort of vehicle.
bool isNamedVehicle(const Survey& survey);

/// Scores each family by the proportions, the names and the length in the file. That length is kept if it is plausible
/// for the best family.
FamilyGuess guessFamily(const Survey& survey, const BodyProfile& body, const FamilyClues& clues);

}  // namespace grouser
