#pragma once

#include <map>
#include <string>
#include <vector>

#include "editor/document/document.h"

// Models and images that a level names, and that could not be read.
namespace grouser {

/// Empty if it is not lost. One that has gone since it was read is lost too, although it still shows.
std::string whyLost(const std::string& path, const Assets& assets);
/// Models first.
std::vector<std::string> lostFiles(const Level& level, const Assets& assets);

struct FoundFiles {
  std::map<std::string, std::string> paths;  ///< The new by the old.
  Assets assets;
};

/// Reads the file that the user says is the lost one, and the other lost files that have moved with it.
Result<FoundFiles> findAgain(const Level& level, const Assets& assets, const std::string& lost,
                             const std::string& found, ReadWatch* watch = nullptr);
/// One undo step, which changes nothing but paths.
void relink(Document& document, const FoundFiles& files);

}  // namespace grouser
