#include "editor/sound/mixer.h"

#include <QLibrary>
#include <cassert>

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>

#include "editor/sound/synthesis.h"

namespace grouser {
namespace {

// NOLINTNEXTLINE(cert-dcl50-cpp): ALSA fixes this signature.
void ignoreMessage(const char* /*file*/, int /*line*/, const char* /*function*/, int /*error*/, const char* /*format*/,
                   ...) {}

/// Places are relative to the listener, so that floats are exact enough anywhere in a level.
void placeSource(ALuint source, const Voice& voice, double gain, double pitch, const Vec3& ear) {
  const Vec3f position(voice.position - ear), velocity(glm::clamp(voice.velocity, -300.0, 300.0));
  alSourcefv(source, AL_POSITION, &position.x);
  alSourcefv(source, AL_VELOCITY, &velocity.x);
  alSourcef(source, AL_GAIN, static_cast<float>(gain));
  alSourcef(source, AL_PITCH, static_cast<float>(std::clamp(pitch, 0.05, 20.0)));
  alSourcef(source, AL_REFERENCE_DISTANCE, static_cast<float>(voice.reach));
}

}  // namespace

struct Mixer::Device {
  ALCdevice* device = nullptr;
  ALCcontext* context = nullptr;
};

void Mixer::muteDriverMessages() {
  if (!qEnvironmentVariableIsSet("ALSOFT_LOGLEVEL")) qputenv("ALSOFT_LOGLEVEL", "0");
  // OpenAL loads ALSA only if it is installed, so it is not linked here either.
  if (const auto set = reinterpret_cast<int (*)(decltype(&ignoreMessage))>(
          QLibrary::resolve("asound", 2, "snd_lib_error_set_handler")))
    set(ignoreMessage);
}

Mixer::Mixer(Output output) : device_(std::make_unique<Device>()) {
  static_assert(std::is_same_v<ALuint, unsigned>);
  const bool intoMemory = output == Output::Memory;
  device_->device = intoMemory ? alcLoopbackOpenDeviceSOFT(nullptr) : alcOpenDevice(nullptr);
  if (!device_->device) return;
  const std::array<ALCint, 7> format{ALC_FORMAT_CHANNELS_SOFT,
                                     ALC_STEREO_SOFT,
                                     ALC_FORMAT_TYPE_SOFT,
                                     ALC_FLOAT_SOFT,
                                     ALC_FREQUENCY,
                                     samplesPerSecond,
                                     0};
  device_->context = alcCreateContext(device_->device, intoMemory ? format.data() : nullptr);
  if (device_->context) alcSetThreadContext(device_->context);
}

Mixer::~Mixer() {
  if (isOpen()) {
    silence();
    for (const auto& [clip, buffer] : buffers_) alDeleteBuffers(1, &buffer);
    alcSetThreadContext(nullptr);
    alcDestroyContext(device_->context);
  }
  if (device_->device) alcCloseDevice(device_->device);
}

bool Mixer::isOpen() const { return device_->context != nullptr; }

std::vector<Mixer::Layer> Mixer::layersOf(const Voice& voice, const Level& level, const Assets& assets) {
  const bool isEngine = voice.kind == SoundKind::Engine;
  const AssetEntry* model = level.entity(voice.source) ? level.assetOf(*level.entity(voice.source)) : nullptr;
  for (const SoundFiles* files : {model ? &model->sounds : nullptr, &level.settings().sounds}) {
    if (const auto clip = files ? assets.sound(files->of(voice.kind)) : nullptr)
      return {{clip, voice.gain, isEngine ? voice.pitch / files->engineRpm : voice.pitch}};
  }
  if (!isEngine) return {{builtInSound(voice.kind, false), voice.gain, voice.pitch}};
  const double load = std::clamp(voice.load, 0.0, 1.0), pitch = voice.pitch / builtInEngineRpm;
  return {{builtInSound(voice.kind, false), voice.gain * (1 - load), pitch},
          {builtInSound(voice.kind, true), voice.gain * load, pitch}};
}

unsigned Mixer::makeSource(const std::shared_ptr<const SoundClip>& clip, bool loops) {
  const auto [buffer, isNew] = buffers_.try_emplace(clip);
  if (isNew) {
    alGenBuffers(1, &buffer->second);
    alBufferData(buffer->second, AL_FORMAT_MONO_FLOAT32, clip->samples.data(),
                 static_cast<ALsizei>(clip->samples.size() * sizeof(float)), clip->samplesPerSecond);
  }
  ALuint source = 0;
  alGenSources(1, &source);
  alSourcei(source, AL_BUFFER, static_cast<ALint>(buffer->second));
  alSourcei(source, AL_LOOPING, loops);
  return source;
}

void Mixer::playLoops(const SoundScene& scene, const Level& level, const Assets& assets) {
  std::map<LoopKey, unsigned> ended = std::exchange(loops_, {});
  std::vector<ALuint> starting;
  for (const Voice& voice : scene.loops) {
    for (const Layer& layer : layersOf(voice, level, assets)) {
      const LoopKey key{voice.source, layer.clip.get()};
      if (loops_.contains(key)) continue;  // The user has given one file for two sounds.
      const auto running = ended.extract(key);
      const ALuint source = loops_[key] = running ? running.mapped() : makeSource(layer.clip, true);
      placeSource(source, voice, layer.gain, layer.pitch, scene.listener.eye);
      if (running) continue;
      // Each vehicle starts at a place of its own in the loop, so that two alike do not sound as one.
      constexpr std::uint64_t scatter = 7919;
      alSourcei(source, AL_SAMPLE_OFFSET,
                static_cast<ALint>(voice.source.value * scatter % layer.clip->samples.size()));
      starting.push_back(source);
    }
  }
  // An engine's two layers must start together, or their harmonics would cancel.
  if (!starting.empty()) alSourcePlayv(static_cast<ALsizei>(starting.size()), starting.data());
  for (const auto& [key, source] : ended) alDeleteSources(1, &source);
}

void Mixer::play(const SoundScene& scene, const Level& level, const Assets& assets) {
  constexpr std::size_t mostShots = 32;
  if (!isOpen()) return;
  alcSuspendContext(device_->context);
  const Mat3 axes = scene.listener.axes();
  const std::array<Vec3f, 2> orientation{Vec3f(-axes[2]), Vec3f(axes[1])};
  const Vec3f velocity(glm::clamp(scene.listenerVelocity, -300.0, 300.0));
  alListenerfv(AL_ORIENTATION, &orientation[0].x);
  alListenerfv(AL_VELOCITY, &velocity.x);
  playLoops(scene, level, assets);
  std::erase_if(shots_, [](ALuint source) {
    ALint state = AL_STOPPED;
    alGetSourcei(source, AL_SOURCE_STATE, &state);
    if (state == AL_STOPPED) alDeleteSources(1, &source);
    return state == AL_STOPPED;
  });
  for (const Voice& voice : scene.shots) {
    if (shots_.size() == mostShots) {
      alDeleteSources(1, shots_.data());
      shots_.erase(shots_.begin());
    }
    const Layer layer = layersOf(voice, level, assets)[0];
    // It keeps its place relative to the listener while it sounds, and so gets the listener's velocity.
    Voice carried = voice;
    carried.velocity = scene.listenerVelocity;
    placeSource(shots_.emplace_back(makeSource(layer.clip, false)), carried, layer.gain, layer.pitch,
                scene.listener.eye);
    alSourcePlay(shots_.back());
  }
  alcProcessContext(device_->context);
}

void Mixer::silence() {
  for (const auto& [key, source] : std::exchange(loops_, {})) alDeleteSources(1, &source);
  for (const ALuint source : std::exchange(shots_, {})) alDeleteSources(1, &source);
}

void Mixer::renderStep(std::vector<std::int16_t>& samples) {
  constexpr int frames = samplesPerSecond / stepsPerSecond;
  assert(isOpen());
  // OpenAL would add dither to 16-bit samples, and silence would then not be zero.
  std::array<float, std::size_t{2} * frames> mixed{};
  alcRenderSamplesSOFT(device_->device, mixed.data(), frames);
  for (const float sample : mixed)
    samples.push_back(static_cast<std::int16_t>(std::lround(32767 * std::clamp(sample, -1.0F, 1.0F))));
}

}  // namespace grouser
