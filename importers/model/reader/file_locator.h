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
  /// If `fence` is not empty, no file outside that folder is found. Files that are read are recorded in `model`.
  FileLocator(const std::string& modelPath, std::string fence, Model& model);

  /// Resolves a reference without searching: by the model's Relocations if it was packed, else by the path given. The
  /// path may have backslashes, percent-encoding or the wrong letter case.
  std::optional<std::string> locate(const std::string& reference) const;
  /// Like locate, but also tries the bare file name in the model's folder, for a path from another machine.
  std::optional<std::string> locateOrBeside(const std::string& reference) const;
  bool isWithinFence(const std::string& path) const;
  /// Records in the model that `reference` resolved to `path`, and returns `path`.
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
