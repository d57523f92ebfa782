// What `grouser run --sound` writes.
#include <complex>

#include "editor/sound/mixer.h"
#include "importers/files/sound_file.h"
#include "importers/project/pack.h"
#include "importers/project/project_file.h"
#include "importers/project/samples.h"
#include "tests/support/mission_fixture.h"
#include "tests/support/program.h"

namespace grouser {
namespace {

constexpr int rate = Mixer::samplesPerSecond;

class Sound : public MissionFixture {
 protected:
  /// Runs the level and mixes it. With no player, the listener is at the origin and faces +Z.
  void listen(double seconds, const Input& input = {}) {
    run(seconds, input, [&] {
      mixer.play(soundsOf(simulation->snapshot(), {upward, upward + forward}), simulation->level(),
                 simulation->models().assets());
      mixer.renderStep(samples);
    });
  }
  /// The last `seconds` of a channel: 0 is the left.
  std::vector<double> last(double seconds, int channel = 0) const {
    std::vector<double> wave;
    for (std::size_t i = samples.size() - 2 * static_cast<std::size_t>(seconds * rate); i < samples.size(); i += 2)
      wave.push_back(samples[i + channel] / 32768.0);
    return wave;
  }
  /// The amplitude at one frequency, under a Hann window. Every fourth sample is enough below 3 kHz.
  static double amplitudeAt(const std::vector<double>& wave, double hertz) {
    std::complex<double> sum;
    const auto size = static_cast<double>(wave.size());
    for (std::size_t i = 0; i < wave.size(); i += 4) {
      const auto at = static_cast<double>(i);
      sum += std::polar(1 - std::cos(2 * pi * at / size), 2 * pi * hertz * at / rate) * wave[i];
    }
    return 8 * std::abs(sum) / size;
  }
  static double strongestPitch(const std::vector<double>& wave, double low, double high) {
    std::pair best(0.0, 0.0);
    for (int i = 0; low * std::pow(1.004, i) < high; ++i)
      best = std::max(best, {amplitudeAt(wave, low * std::pow(1.004, i)), low * std::pow(1.004, i)});
    return best.second;
  }
  static double loudness(const std::vector<double>& wave) {
    return std::sqrt(std::inner_product(wave.begin(), wave.end(), wave.begin(), 0.0) /
                     static_cast<double>(wave.size()));
  }
  std::string writeTone(double hertz) const {
    std::vector<std::int16_t> tone(std::size_t{2} * rate);
    for (int i = 0; i < 2 * rate; ++i)
      tone[i] = static_cast<std::int16_t>(20'000 * std::sin(2 * pi * hertz * (i >> 1) / rate));
    return scratch.write("tone.wav", encodeWav(tone, rate));
  }

  Scratch scratch;
  Mixer mixer{Mixer::Output::Memory};
  std::vector<std::int16_t> samples;
};

TEST_F(Sound, AnEnginesPitchIsItsFiringRate) {
  for (const Id model : {car, tank}) {
    const Id player = addVehicle(model, 0, model == car ? -480 : -400, 0, true);
    restart();
    std::vector<double> revs;
    for (const double throttle : {0.0, 0.3, 1.0}) {
      listen(8, {throttle});
      const auto rpm = [&] { return simulation->actor(player)->controller->readout().rpm; };
      const double before = rpm();
      listen(0.5, {throttle});
      revs.push_back((before + rpm()) / 2);
      // Four cylinders fire twice in each turn.
      EXPECT_NEAR(strongestPitch(last(0.5), 15, 400) / (revs.back() / 30), 1, 0.03) << revs.back();
    }
    EXPECT_GT(std::ranges::max(revs), 1.8 * std::ranges::min(revs));
    stage.change([&](EditBuilder& edit) { edit.remove({player}); });
  }
}

TEST_F(Sound, APassingCarHasTheDopplerShiftAndGoesFromLeftToRight) {
  constexpr double speed = 20, speedOfSound = 343.3;
  const Id passing = addVehicle(car, 400, 4, -90);
  give(passing, OrdersSettings{.route = add(RouteSettings{{}, {{-400, 0, 4}}}), .speed = speed});
  const auto heardAt = [&](double x) {
    do listen(0.1);
    while (at(passing).x > x);
    return strongestPitch(last(1, x < 0), 30, 300) / (simulation->actor(passing)->controller->readout().rpm / 30);
  };
  EXPECT_NEAR(heardAt(30), speedOfSound / (speedOfSound - speed), 0.01);
  EXPECT_GT(loudness(last(1, 0)), 2 * loudness(last(1, 1)));
  const double near = loudness(last(0.5, 0));
  EXPECT_NEAR(heardAt(-145), speedOfSound / (speedOfSound + speed), 0.01);
  EXPECT_GT(loudness(last(1, 1)), 2 * loudness(last(1, 0)));
  EXPECT_NEAR(loudness(last(0.5, 1)) / near, 35.0 / 140, 0.05) << "it falls as the inverse of the distance";
}

TEST_F(Sound, TyresSquealOnlyWhenTheySlide) {
  addVehicle(car, 0, -300, 0, true);
  const auto squeal = [&] {
    const std::vector<double> wave = last(0.3);
    return amplitudeAt(wave, strongestPitch(wave, 800, 1200));
  };
  listen(8, {0.7});
  const double rolling = squeal();
  listen(0.8, {.handbrake = 1});
  EXPECT_GT(squeal(), 4 * rolling);
}

TEST_F(Sound, AGunABlastAndACrashAreHeardWhenTheyHappen) {
  addVehicle(tank, 0, 0, 0, true);
  stage.addBlock({0, 0, 40}, {20, 5, 1});
  listen(1);
  const double idling = loudness(last(0.2));
  listen(0.1, {.fire = true});
  EXPECT_GT(loudness(last(0.1)), 2 * idling);
  std::set<SoundKind> kinds;
  run(10, {1}, [&] {
    const SoundScene scene = soundsOf(simulation->snapshot(), {});
    for (const auto& voices : {scene.loops, scene.shots}) {
      for (const Voice& voice : voices) kinds.insert(voice.kind);
    }
  });
  EXPECT_THAT(kinds,
              testing::UnorderedElementsAre(SoundKind::Engine, SoundKind::Tracks, SoundKind::Blast, SoundKind::Impact));
}

TEST_F(Sound, TheUsersFileReplacesTheEngineAndTravelsInAPack) {
  Project project = makeSample("checkpoint").value();
  ASSERT_EQ(errorOf(assignFields(project, {"sounds.engine=" + writeTone(500), "sounds.engine_rpm=900"})), "");
  ASSERT_THAT(packProject(project.level, project.assets, scratch / "pack", "level").value(), testing::IsEmpty());
  ASSERT_TRUE(QFile::remove(toQt(scratch / "tone.wav")) &&
              QDir().rename(toQt(scratch / "pack"), toQt(scratch / "moved")));
  const Outcome done =
      program({"run", scratch / "moved/level.grouser", "--seconds", "2", "--sound", scratch / "heard.wav"});
  EXPECT_EQ(done.err, "");
  const auto clip = readSound(scratch / "heard.wav").value();
  ASSERT_EQ(clip->samples.size(), 2 * rate);
  Simulation idle(project.level, project.models());
  drive(idle, 2);
  EXPECT_NEAR(strongestPitch({clip->samples.begin() + rate, clip->samples.end()}, 30, 2000) / 500,
              idle.player()->controller->readout().rpm / 900, 0.01);
  const std::string own = scratch / "moved/sounds/tone/tone.wav";
  EXPECT_THAT(program({"run", scratch / "moved/level.grouser", "--seconds", "1", "--sound", own}).err,
              HasSubstr("uses that sound"));
}

TEST_F(Sound, AFileThatIsNoSoundIsNamedAndTheBuiltInOnePlays) {
  const std::string notes = scratch.write("notes.wav", "not a sound");
  const Outcome done = program({"run", "sample:checkpoint", "--set", "sounds.engine=" + notes, "--seconds", "1",
                                "--sound", scratch / "heard.wav"});
  EXPECT_EQ(done.status, 0);
  EXPECT_THAT(done.err, HasSubstr("notes.wav: it is not a WAV"));
  EXPECT_GT(std::ranges::max(readSound(scratch / "heard.wav").value()->samples), 0.02);
}

}  // namespace
}  // namespace grouser
