// Saves and opens recorded runs (.grouser-run): the starting level, the inputs and edits, and the state snapshots.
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

/// Parses a run without reading any file. `fullPath` resolves a stored path, as in LevelReader.
Result<Recording> recordingFromJson(const Json& json, const std::function<std::string(const std::string&)>& fullPath,
                                    std::vector<std::string>& warnings);
Result<OpenedRecording> openRecording(const std::string& path, ReadWatch* watch = nullptr);
// These two are for contents read from a pipe, whose name has no extension to go by.
bool looksLikeRecording(const std::string& contents);
Result<OpenedRecording> parseRecording(const std::string& path, const Result<std::string>& contents,
                                       ReadWatch* watch = nullptr);

/// Writes one file that includes the terrain. Models are only referred to, each with a hash of its contents.
Result<> saveRecording(const Recording& recording, const std::string& path, const OutputGuard& guard = {});

}  // namespace grouser
