// Finds the model in a ZIP archive, as model sites serve them.
#pragma once

#include <atomic>
#include <string>

#include "simcore/core/result.h"

namespace grouser {

struct UnpackedModel {
  std::string name;     ///< The chosen model's path within the folder.
  std::string warning;  ///< Names the archive's other models, if any.
};

/// Unpacks the models and what they may need into `folder`, and chooses one. A failure gives only the cause.
Result<UnpackedModel> unpackModel(const std::string& archivePath, const std::string& folder,
                                  const std::atomic<bool>* cancelled);

}  // namespace grouser
