// Parses FBX 6 files, binary or text, into a tree of records. Assimp cannot read this version.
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
  std::vector<std::string> texts;  ///< Object names use the text format's form: "Model::hull".
  std::vector<double> numbers;
  /// For each animation key's interpolation letter (U, L or C), how many numbers came before it.
  std::vector<std::size_t> keyEnds;
  std::vector<FbxRecord> children;

  /// The first child of that name, or an empty record.
  const FbxRecord& operator[](std::string_view child) const;
  std::string text(std::size_t index = 0) const { return index < texts.size() ? texts[index] : ""; }
};

/// The file's version, such as 6100 for FBX 6.1, or zero if the file does not state one.
int fbxVersion(std::string_view bytes);

/// Parses a binary or text FBX 6 file. Returns a root record whose children are the top-level records.
Result<FbxRecord> parseOldFbx(std::string_view bytes);

}  // namespace grouser
