#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "importers/project/project.h"
#include "simcore/base/json.h"
#include "simcore/world/recording.h"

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

/// One file, terrain included. It names the models, each with a hash of its contents.
Result<> saveRecording(const Recording& recording, const std::string& path);

}  // namespace grouser
