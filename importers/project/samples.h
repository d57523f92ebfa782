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
  bool isTemplate = false;  ///< It is a level to start from, more than one to look at.
};

const std::vector<SampleEntry>& samples();
Result<Project> makeSample(const std::string& name);

}  // namespace grouser
