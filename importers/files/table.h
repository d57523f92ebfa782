// Reads CSV and similar delimited text, as spreadsheets write it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "simcore/core/result.h"

namespace grouser {

/// Reads a table one row at a time. Skips blank rows, and comment rows that start with #.
class TableReader {
 public:
  TableReader(std::string_view text, char separator) : text_(text), separator_(separator) {}

  /// The next row's cells, trimmed and without trailing empty cells. An empty row means that the table has ended.
  Result<std::vector<std::string>> next();
  /// The line number, from 1, on which the row last read or refused begins.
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
