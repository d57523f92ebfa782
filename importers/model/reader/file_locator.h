// Follows a model's references to other files, and keeps the record of those that were read.
#pragma once

#include <QDir>
#include <optional>
#include <string>

#include "importers/model/relocations.h"
#include "simcore/level/geometry/model.h"

namespace grouser {

class FileLocator {
 public:
  /// With a `fence`, nothing outside that folder is found. What is read goes into `model`'s files and references.
  FileLocator(const std::string& modelPath, std::string fence, Model& model);

  /// The file that a reference leads to without a search: where a pack has put it, else at the path given, whether that
  /// has backslashes, percent-encoding or another letter case.
  std::optional<std::string> locate(const std::string& reference) const;
  /// Also tries the reference's last part in the model's own folder, for a path from another machine.
  std::optional<std::string> locateOrBeside(const std::string& reference) const;
  bool isWithinFence(const std::string& path) const;
  /// Notes that `path` is read for `reference`, and returns it.
  std::string record(const std::string& reference, const std::string& path);

  /// Where the user should put a file that is missing.
  std::string rightPlace() const { return fence_.empty() ? "beside the model" : "in the archive"; }
  const std::string& modelPath() const { return modelPath_; }

 private:
  std::string modelPath_;
  QDir folder_;
  std::string fence_;
  Model& model_;
  Relocations relocations_;
};

}  // namespace grouser
