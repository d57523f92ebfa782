#include "editor/sound/synthesis.h"

#include <map>
#include <mutex>

#include "simcore/core/random.h"

namespace grouser {
namespace {

constexpr int synthesisRate = 24'000;

double sineAt(double hertz, double seconds) { return std::sin(2 * pi * hertz * seconds); }
double decayed(double seconds, double timeConstant) { return seconds < 0 ? 0 : std::exp(-seconds / timeConstant); }

/// White noise through a state-variable filter with two poles, in its trapezoidal form, which is stable at any cutoff.
class FilteredNoise {
 public:
  explicit FilteredNoise(std::uint64_t seed) : random_(seed) {}

  double lowPass(double hertz) { return next(hertz, 0.7).x; }
  double bandPass(double hertz, double quality) { return next(hertz, quality).y / quality; }

 private:
  /// The low-pass and the band-pass outputs, scaled so that they are about as loud at any cutoff.
  Vec2 next(double hertz, double quality) {
    const double gain = std::tan(pi * hertz / synthesisRate);
    const double band = (band_ + gain * (random_.uniform(-1, 1) - low_)) / (1 + gain * (gain + 1 / quality));
    const double low = low_ + gain * band;
    band_ = 2 * band - band_;
    low_ = 2 * low - low_;
    return Vec2(low, band) * std::sqrt(quality / gain);
  }

  Random random_;
  double low_ = 0, band_ = 0;
};

/// Samples a wave, and scales it to a peak of one. A loop's noise is blended across its seam, and any other sound
/// fades out. A loop's tones must fit it a whole number of times.
SoundClip sampled(double seconds, bool loops, const std::function<double(double)>& wave) {
  constexpr int blended = synthesisRate / 20;
  const int count = static_cast<int>(seconds * synthesisRate);
  std::vector<float> samples(count + blended);
  for (int i = 0; i < count + blended; ++i) samples[i] = static_cast<float>(wave(1.0 * i / synthesisRate));
  for (int i = 0; i < blended; ++i) {
    const float share = static_cast<float>(i) / blended;
    loops ? samples[i] = glm::mix(samples[count + i], samples[i], share) : samples[count - 1 - i] *= share;
  }
  samples.resize(count);
  const float peak = std::abs(std::ranges::max(samples, {}, [](float sample) { return std::abs(sample); }));
  for (float& sample : samples) sample /= peak;
  return {synthesisRate, std::move(samples)};
}

/// The harmonics of the firing, the half orders of cylinders that differ, and the hiss of each exhaust stroke. Load
/// brings up the higher harmonics and the hiss.
SoundClip engineSound(bool underLoad) {
  constexpr double firing = builtInEngineRpm / 30;
  FilteredNoise hiss(1);
  return sampled(2, true, [&](double t) {
    double sum = 0;
    for (int order = 1; order <= 24; ++order) {
      sum += std::pow(order, underLoad ? -0.95 : -1.5) * std::sin(2 * pi * firing * order * t + 0.35 * order * order);
      sum += 0.1 / order * sineAt(firing * (order - 0.5), t);
    }
    const double stroke = decayed(std::fmod(t * firing, 1.0), 0.25);
    return sum + (underLoad ? 0.7 : 0.25) * stroke * hiss.bandPass(900, 0.8);
  });
}

/// Links of 16 cm strike the sprocket 31 times a second at 5 m/s. Each rings a little differently, over a rumble.
SoundClip tracksSound() {
  constexpr double strikes = 31;
  FilteredNoise rumble(2), rattle(3);
  return sampled(2, true, [&](double t) {
    const double since = std::fmod(t, 1 / strikes);
    Random link(static_cast<std::uint64_t>(std::fmod(t, 2.0) * strikes));
    const double ring = sineAt(link.uniform(1100, 1500), since) + 0.6 * sineAt(link.uniform(2300, 3100), since);
    return link.uniform(0.4, 1) * decayed(since, 0.006) * (ring + rattle.bandPass(2000, 1)) +
           0.12 * rumble.lowPass(220);
  });
}

/// Rubber that sticks and slips rings near 1 kHz, and wavers.
SoundClip tyresSound() {
  FilteredNoise scrub(4);
  return sampled(2, true, [&](double t) {
    const double phase = 2 * pi * 950 * t + 5 * sineAt(7, t) + 2 * sineAt(17.5, t);
    return (0.8 + 0.2 * sineAt(11, t)) * (std::sin(phase) + 0.4 * std::sin(2 * phase)) + 0.5 * scrub.bandPass(1400, 3);
  });
}

/// Noise in sharp bursts, about `perSecond` of them, each of which dies away in `timeConstant`.
class Crackle {
 public:
  explicit Crackle(std::uint64_t seed) : random_(seed), noise_(seed + 1) {}

  double next(double perSecond, double timeConstant, double hertz) {
    level_ *= std::exp(-1 / (timeConstant * synthesisRate));
    if (random_.uniform() < perSecond / synthesisRate) level_ = random_.uniform(0.3, 1);
    return level_ * noise_.bandPass(hertz, 1);
  }

 private:
  Random random_;
  FilteredNoise noise_;
  double level_ = 0;
};

/// A burst of noise whose cutoff falls from `brightness` hertz, over a thump that sinks in pitch.
SoundClip boomSound(double seconds, double brightness, double thumpHertz) {
  FilteredNoise noise(9);
  Crackle debris(10);
  return sampled(seconds, false, [&](double t) {
    const double thump = std::sin(2 * pi * thumpHertz * (0.5 * t + 0.08 * (1 - decayed(t, 0.08))));
    return noise.lowPass(110 + brightness * decayed(t, 0.05 * seconds)) *
               (decayed(t, 0.04 * seconds) + 0.4 * decayed(t, 0.25 * seconds)) +
           1.5 * thump * decayed(t, 0.1 * seconds) + 0.2 * debris.next(30, 0.01, 1800) * decayed(t, 0.25 * seconds);
  });
}

SoundClip synthesized(SoundKind kind, bool underLoad) {
  FilteredNoise noise(5);
  Crackle crackle(6);
  switch (kind) {
    case SoundKind::Engine:
      return engineSound(underLoad);
    case SoundKind::Tracks:
      return tracksSound();
    case SoundKind::Tyres:
      return tyresSound();
    case SoundKind::Fire:
      return sampled(4, true, [&](double) { return 0.25 * noise.lowPass(300) + crackle.next(14, 0.004, 2500); });
    case SoundKind::Impact:
      return sampled(0.6, false, [&](double t) {
        // The modes of a steel panel are not harmonic.
        const double panel = sineAt(187, t) + 0.7 * sineAt(431, t) + 0.5 * sineAt(769, t) + 0.3 * sineAt(1277, t);
        return 1.5 * sineAt(70, t) * decayed(t, 0.07) + 0.4 * panel * decayed(t, 0.1) +
               noise.lowPass(2500) * decayed(t, 0.04);
      });
    case SoundKind::Breaking:
      return sampled(0.9, false, [&](double t) {
        return noise.lowPass(900) * decayed(t, 0.03) +
               crackle.next(110 * decayed(t, 0.25), 0.008, 1500) * decayed(t, 0.3);
      });
    case SoundKind::Launch:
      return sampled(1.4, false, [&](double t) {
        return noise.bandPass(500 + 1800 * decayed(t, 0.5), 1.5) * (decayed(t, 0.4) - decayed(t, 0.03));
      });
    case SoundKind::Gun:
      return boomSound(1.6, 6000, 95);
    case SoundKind::Blast:
      break;
  }
  return boomSound(2.8, 2200, 60);
}

}  // namespace

std::shared_ptr<const SoundClip> builtInSound(SoundKind kind, bool underLoad) {
  static std::mutex mutex;
  static std::map<std::pair<SoundKind, bool>, std::shared_ptr<const SoundClip>> made;
  const std::scoped_lock lock(mutex);
  std::shared_ptr<const SoundClip>& clip = made[{kind, underLoad}];
  if (!clip) clip = std::make_shared<const SoundClip>(synthesized(kind, underLoad));
  return clip;
}

}  // namespace grouser
