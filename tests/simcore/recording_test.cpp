#include "simcore/sim/piles.h"
#include "simcore/sim/recording/curve_codec.h"
#include "simcore/sim/recording/run.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

/// Returns the bytes that the samples take.
std::size_t expectRoundTrip(const std::vector<double>& samples, double tolerance) {
  std::string bytes;
  appendCurve(bytes, samples, tolerance);
  ByteReader reader{bytes};
  Curves curves;
  curves.read(reader, static_cast<int>(samples.size()));
  EXPECT_TRUE(reader.rest.empty() && !reader.failed);
  for (int i = 0; i < std::ssize(samples); ++i)
    EXPECT_LE(std::abs(curves.sample(0, i, tolerance) - samples[i]), tolerance * (1 + 1e-6));
  return bytes.size();
}

TEST(CurveCodec, KeepsEverySampleWithinItsToleranceAndWholeNumbersExactly) {
  Random random(1);
  for (int length = 1; length <= 130; ++length) {
    std::vector<double> noise, ids, fall;
    for (int i = 0; i < length; ++i) {
      noise.push_back(1e4 + random.uniform(-1, 1) * (i % 40 < 5 ? 3 : 1e-4));
      ids.push_back(i < length / 2 ? 0x1p53 - 1 - std::floor(i / 7.0) : std::floor(i / 9.0));
      fall.push_back(100 - gravity / 2 * std::pow(i * stepSeconds, 2));
    }
    expectRoundTrip(noise, 5e-4);
    expectRoundTrip(ids, 0);
    EXPECT_LE(expectRoundTrip(fall, 5e-4), 9U) << "a parabola is three numbers";
  }
}

TEST(SnapshotLog, ADamagedBlockIsRefusedOrGivesFiniteSnapshots) {
  Stage stage;
  stage.addVehicle(standInTank());
  grouser::Run run({stage.level}, stage.models());
  run.submit(Input{.throttle = 1, .steer = 0.4, .fire = true});
  for (int i = 0; i < 50; ++i) run.step();
  const std::string whole = *run.recording().snapshots.blocks().at(0).bytes;
  Random random(2);
  int refused = 0;
  for (int round = 0; round < 500; ++round) {
    std::string bytes = whole;
    bytes[random.next() % bytes.size()] = static_cast<char>(random.next());
    SnapshotLog log;
    refused += !log.addBlock(bytes, 51);
    for (std::int64_t step = 0; step < log.size(); step += 10) {
      for (const BodyState& body : log.at(step).bodies())
        ASSERT_TRUE(std::isfinite(glm::length(body.pose.position + body.ahead())));
    }
  }
  EXPECT_GT(refused, 100);
}

TEST(Piles, BodiesInOnePlaceBeginApartAndAPackedStackStaysAsItIs) {
  Stage stack;
  for (int i = 0; i < 512; ++i) stack.addBlock(Vec3(i & 7, (i >> 3) & 7, i >> 6), Vec3(1), 10);
  EXPECT_THAT(spreadPiles(stack.level, stack.models()), testing::IsEmpty());

  Stage pile;
  constexpr int count = 1000;
  for (int i = 0; i < count; ++i) pile.addBlock(Vec3(0), Vec3(1), 10);
  EXPECT_EQ(spreadPiles(pile.level, pile.models()).size(), count - mostBodiesInOnePlace);
  const auto simulation = pile.play();
  int overlaps = 0;
  for (const auto& actor : simulation->actors())
    simulation->physics().visitBodies(actor->body->bounds(),
                                      [&](const Body& other) { overlaps += &other != actor->body; });
  EXPECT_EQ(overlaps, mostBodiesInOnePlace * (mostBodiesInOnePlace - 1));
}

}  // namespace
}  // namespace grouser
