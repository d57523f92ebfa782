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
};

const std::vector<SampleEntry>& samples();
Result<Project> makeSample(const std::string& name);

}  // namespace grouser
