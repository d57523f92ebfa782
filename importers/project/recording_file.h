#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "importers/project/output_guard.h"
#include "simcore/level/fields/json.h"
#include "simcore/sim/recording/recording.h"

namespace grouser {

inline constexpr std::string_view recordingExtension = "grouser-run";
bool isRecordingFile(const std::string& path);

/// A recording with the files that it names.
struct OpenedRecording {
  Recording recording;
  Assets assets;
  std::vector<std::string> warnings;
};

/// Reads no file. `fullPath` is as LevelReader's.
Result<Recording> recordingFromJson(const Json& json, const std::function<std::string(const std::string&)>& fullPath,
                                    std::vector<std::string>& warnings);
Result<OpenedRecording> openRecording(const std::string& path, ReadWatch* watch = nullptr);
// For what has been read from a pipe, whose name has no ending.
bool looksLikeRecording(const std::string& contents);
Result<OpenedRecording> parseRecording(const std::string& path, const Result<std::string>& contents,
                                       ReadWatch* watch = nullptr);

/// One file, terrain included. It names the models, each with a hash of its contents.
Result<> saveRecording(const Recording& recording, const std::string& path, const OutputGuard& guard = {});

}  // namespace grouser
