// libFuzzer's entry points. GROUSER_FUZZ names the target, and its seeds are written into the first folder given.

#include <QCoreApplication>
#include <QFileInfo>
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "importers/files/files.h"
#include "tests/fuzz/mutation.h"
#include "tests/fuzz/targets.h"

namespace {

const grouser::FuzzTarget* chosenTarget = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer sets these signatures.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const auto& targets = grouser::fuzzTargets();
  const auto found = std::ranges::find(targets, qgetenv("GROUSER_FUZZ").toStdString(), &grouser::FuzzTarget::name);
  if (found == targets.end()) {
    for (const grouser::FuzzTarget& target : targets) std::cout << target.name << '\n';
    std::exit(2);
  }
  chosenTarget = &*found;
  int count = 0;
  for (const std::string& seed :
       *argc > 1 && QFileInfo((*argv)[1]).isDir() ? found->seeds() : std::vector<std::string>())
    if (!grouser::writeFile(std::string((*argv)[1]) + "/seed" + std::to_string(++count), seed)) std::exit(1);
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
  grouser::Random random(seed);
  const bool tryJson = size > 0 && data[0] == '{' && random.next() % 2 == 0;
  const auto json = tryJson ? grouser::mutateJson({data, data + size}, random) : std::nullopt;
  if (!json || json->size() > most) return LLVMFuzzerMutate(data, size, most);
  std::ranges::copy(*json, data);
  return json->size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosenTarget->run({data, data + size});
  return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
