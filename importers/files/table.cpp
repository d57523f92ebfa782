#include "importers/files/table.h"

#include <QRegularExpression>
#include <algorithm>

#include "importers/files/files.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

/// Spreadsheet errors such as #N/A and #REF! also start with #, but must not be skipped as comments.
bool isComment(std::string_view cell) {
  static const QRegularExpression error("^#[A-Z][A-Z0/]+[!?]?$");
  return cell.starts_with('#') && !error.match(toQt(cell)).hasMatch();
}

}  // namespace

Result<std::vector<std::string>> TableReader::readRow() {
  std::vector<std::string> cells(1);
  bool quoted = false;
  bool blank = true;
  for (line_ = nextLine_; at_ < text_.size();) {
    const char letter = text_[at_++];
    nextLine_ += letter == '\n';
    if (letter == '"' && quoted && text_.substr(at_).starts_with('"')) {
      cells.back() += text_[at_++];
    } else if (letter == '"' && (quoted || blank)) {
      quoted = !quoted;
    } else if (letter == '\n' && !quoted) {
      break;
    } else if (letter == separator_ && !quoted) {
      if (cells.size() == 1 && isComment(trimmed(cells[0]))) {
        at_ = std::min(text_.find('\n', at_), text_.size());
        continue;
      }
      if (cells.size() == limits::inputColumns)
        return failure(limits::exceededMessage(limits::inputColumns, "columns"));
      cells.emplace_back();
      blank = true;
    } else {
      cells.back() += letter;
      blank = blank && (letter == ' ' || letter == '\t');
    }
  }
  if (quoted) return failure("a quotation mark is never closed");
  for (std::string& cell : cells) cell = cell.empty() ? cell : toQt(cell).trimmed().toStdString();
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

Result<std::vector<std::string>> TableReader::next() {
  while (at_ < text_.size()) {
    if (nextLine_ > limits::inputLines) return failure(limits::exceededMessage(limits::inputLines, "lines"));
    Result<std::vector<std::string>> row = readRow();
    if (!row || (!row->empty() && !isComment(row->front()))) return row;
  }
  return std::vector<std::string>();
}

}  // namespace grouser
