// Places a run's sounds in space through OpenAL Soft, for the speakers or for a file.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "simcore/level/model_library.h"
#include "simcore/view/sound_scene.h"

namespace grouser {

/// One thread must make a mixer, use it and destroy it, and can have only one at a time.
class Mixer {
 public:
  enum class Output { Speakers, Memory };
  static constexpr int samplesPerSecond = 48'000;

  /// Keeps OpenAL and ALSA from filling the terminal when there is no sound device. Call it before any thread starts.
  static void muteDriverMessages();

  explicit Mixer(Output output);
  ~Mixer();
  Mixer(const Mixer&) = delete;
  Mixer& operator=(const Mixer&) = delete;

  /// False if there is no sound device. The other functions then do nothing.
  bool isOpen() const;
  /// Call it once for each step. The level and its models say which sounds the user has replaced.
  void play(const SoundScene& scene, const Level& level, const Assets& assets);
  /// Stops every sound, as for a pause.
  void silence();
  /// For a mixer into memory: appends one step of sound, with left and right in turn.
  void renderStep(std::vector<std::int16_t>& samples);

 private:
  struct Device;
  /// A clip as one voice plays it. The built-in engine has two, which are mixed by its load.
  struct Layer {
    std::shared_ptr<const SoundClip> clip;
    double gain = 1;
    double pitch = 1;
  };
  using LoopKey = std::pair<Id, const SoundClip*>;

  static std::vector<Layer> layersOf(const Voice& voice, const Level& level, const Assets& assets);
  /// Returns an OpenAL source that holds the clip, and has not started.
  unsigned makeSource(const std::shared_ptr<const SoundClip>& clip, bool loops);
  void playLoops(const SoundScene& scene, const Level& level, const Assets& assets);

  std::unique_ptr<Device> device_;
  std::map<std::shared_ptr<const SoundClip>, unsigned> buffers_;
  std::map<LoopKey, unsigned> loops_;
  std::vector<unsigned> shots_;
};

}  // namespace grouser
