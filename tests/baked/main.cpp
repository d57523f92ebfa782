// Runs a baked level from standard input for ten seconds, and prints its state hash. It links only simcore, which shows
// that a baked level needs no Qt, no Assimp and no child process.
#include <iostream>
#include <sstream>

#include "simcore/level/baked_level.h"
#include "simcore/sim/simulation.h"

int main() {
  std::ostringstream bytes;
  bytes << std::cin.rdbuf();
  const auto baked = grouser::readBakedLevel(bytes.str());
  if (!baked) {
    std::cerr << baked.error() << '\n';
    return 1;
  }
  grouser::Simulation simulation(baked->level, baked->models);
  while (simulation.seconds() < 10) simulation.step();
  std::cout << simulation.stateHash();
}
