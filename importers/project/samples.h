// The list of built-in sample projects, which are opened as "sample:NAME".
#pragma once

#include <string>
#include <vector>

#include "importers/project/project.h"

namespace grouser {

inline constexpr std::string_view samplePrefix = "sample:";

struct SampleEntry {
  std::string name;
  std::string title;
  Result<Project> (*make)();
  bool isTemplate = false;  ///< A starting point for a new level, rather than a demonstration.
};

const std::vector<SampleEntry>& samples();
Result<Project> makeSample(const std::string& name);

}  // namespace grouser
