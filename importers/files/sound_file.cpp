#include "importers/files/sound_file.h"

#include <QBuffer>
#include <QFile>
#include <cassert>
#include <numeric>

#include <sndfile.hh>

#include "importers/files/files.h"

namespace grouser {
namespace {

/// Lets libsndfile work on a QBuffer.
SF_VIRTUAL_IO bufferAccess() {
  static const auto of = [](void* buffer) -> QBuffer& { return *static_cast<QBuffer*>(buffer); };
  return {[](void* buffer) -> sf_count_t { return of(buffer).size(); },
          [](sf_count_t offset, int whence, void* buffer) -> sf_count_t {
            const qint64 place = offset + (whence == SEEK_SET   ? 0
                                           : whence == SEEK_CUR ? of(buffer).pos()
                                                                : of(buffer).size());
            return place >= 0 && place <= of(buffer).size() && of(buffer).seek(place) ? place : -1;
          },
          [](void* bytes, sf_count_t count, void* buffer) -> sf_count_t {
            return of(buffer).read(static_cast<char*>(bytes), count);
          },
          [](const void* bytes, sf_count_t count, void* buffer) -> sf_count_t {
            return of(buffer).write(static_cast<const char*>(bytes), count);
          },
          [](void* buffer) -> sf_count_t { return of(buffer).pos(); }};
}

}  // namespace

Result<std::shared_ptr<const SoundClip>> readSound(const std::string& path) {
  constexpr int highestRate = 384'000;
  const auto refuse = [&](const std::string& cause) {
    return failure("Cannot read the sound " + path + ": " + cause + '.');
  };
  if (const Result<> readable = checkReadable(path); !readable) return refuse(readable.error());
  SndfileHandle file(QFile::encodeName(toQt(path)).constData());
  if (file.error() != 0 || file.samplerate() <= 0 || file.samplerate() > highestRate)
    return refuse("it is not a WAV, FLAC, Ogg or MP3 file");
  auto clip = std::make_shared<SoundClip>(SoundClip{file.samplerate()});
  std::vector<float> frame(file.channels());
  while (file.readf(frame.data(), 1) == 1) {
    const float mean = std::accumulate(frame.begin(), frame.end(), 0.0F) / static_cast<float>(frame.size());
    clip->samples.push_back(std::isfinite(mean) ? std::clamp(mean, -1.0F, 1.0F) : 0);
    if (clip->samples.size() > limits::soundSeconds * file.samplerate())
      return refuse(limits::exceededMessage(limits::soundSeconds, "seconds"));
  }
  if (clip->samples.empty()) return refuse("it holds no sound");
  return clip;
}

std::string encodeWav(std::span<const std::int16_t> samples, int samplesPerSecond) {
  QBuffer buffer;
  buffer.open(QIODevice::ReadWrite);
  SF_VIRTUAL_IO access = bufferAccess();
  {
    SndfileHandle file(access, &buffer, SFM_WRITE, SF_FORMAT_WAV | SF_FORMAT_PCM_16, 2, samplesPerSecond);
    [[maybe_unused]] const sf_count_t written = file.write(samples.data(), std::ssize(samples));
    assert(written == std::ssize(samples));
  }
  return buffer.data().toStdString();
}

}  // namespace grouser
