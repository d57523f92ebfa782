#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "simcore/core/result.h"

namespace grouser {

/// Reads text that a spreadsheet has written, a row at a time. Blank rows, and comments that start with #, are passed
/// over.
class TableReader {
 public:
  TableReader(std::string_view text, char separator) : text_(text), separator_(separator) {}

  /// Trimmed, and without the empty ones at the end. No cells means that the table has ended.
  Result<std::vector<std::string>> next();
  /// Where the row that was last read, or refused, begins.
  std::size_t line() const { return line_; }

 private:
  Result<std::vector<std::string>> readRow();

  std::string_view text_;
  char separator_;
  std::size_t at_ = 0;
  std::size_t line_ = 0;
  std::size_t nextLine_ = 1;
};

}  // namespace grouser
