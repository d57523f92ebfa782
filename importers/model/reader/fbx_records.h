#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "simcore/core/result.h"

namespace grouser {

/// One record of an FBX 6 file, in which even long arrays are lists of single values.
struct FbxRecord {
  std::string name;
  std::vector<std::string> texts;  ///< Names are as a text file has them: "Model::hull".
  std::vector<double> numbers;
  std::vector<std::size_t> keyEnds;  ///< How many numbers came before each letter that says how a key is joined.
  std::vector<FbxRecord> children;

  /// The first child of that name, or an empty record.
  const FbxRecord& operator[](std::string_view child) const;
  std::string text(std::size_t index = 0) const { return index < texts.size() ? texts[index] : ""; }
};

/// As in 6100, or zero for a file that does not say.
int fbxVersion(std::string_view bytes);

/// The records of a binary or a text file of version 6, as the children of one.
Result<FbxRecord> parseOldFbx(std::string_view bytes);

}  // namespace grouser
