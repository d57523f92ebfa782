#include "tests/fuzz/mutation.h"
#include "tests/fuzz/targets.h"
#include "tests/support/checks.h"

namespace grouser {

std::ostream& operator<<(std::ostream& out, const FuzzTarget& target) { return out << target.name; }

namespace {

class MutatedInput : public testing::TestWithParam<FuzzTarget> {};

TEST_P(MutatedInput, IsRefusedWithACauseOrKeepsItsProperties) {
  const FuzzTarget& target = GetParam();
  const std::vector<std::string> seeds = target.seeds();
  for (const std::string& seed : seeds) EXPECT_TRUE(target.run(seed)) << seed;
  constexpr int rounds = 400;
  int accepted = 0;
  for (int round = 0; round < rounds; ++round) {
    Random random(round);
    const std::string& seed = seeds[random.next() % seeds.size()];
    const std::optional<std::string> json = round % 4 > 0 ? mutateJson(seed, random) : std::nullopt;
    const std::string input = json ? *json : mutateBytes(seed, random);
    ASSERT_NO_THROW(accepted += target.run(input)) << "round " << round << ": " << input;
  }
  EXPECT_GT(accepted, rounds / 20) << "the mutations must reach past the parser";
}

INSTANTIATE_TEST_SUITE_P(Parsers, MutatedInput, testing::ValuesIn(fuzzTargets()), testing::PrintToStringParamName());

}  // namespace
}  // namespace grouser
