#include "importers/project/input_csv.h"

#include <set>

#include "importers/files/files.h"
#include "importers/files/table.h"
#include "simcore/core/text.h"
#include "simcore/sim/state/controls.h"

namespace grouser {
namespace {

bool isTime(const std::string& name) { return lowered(name) == "t"; }

bool isHeader(const std::vector<std::string>& cells) {
  return std::ranges::any_of(cells, isTime) && std::ranges::any_of(cells, controlNamed);
}

/// Detects numbers that may hold a thousands separator. "1,500" is read as 1.5, unless the file's other numbers use a
/// decimal point; then it probably means 1500, and is refused.
class DecimalMarks {
 public:
  Result<> note(const std::string& cell) {
    const std::size_t mark = cell.find_first_of(".,");
    if (mark == std::string::npos) return {};
    const bool mayGroup = mark >= 1 && mark <= 3 && cell.size() == mark + 4 && cell[0] >= '1' && cell[0] <= '9';
    Uses& uses = cell[mark] == '.' ? points_ : commas_;
    (mayGroup ? uses.doubtful : uses.decimal) = cell;
    for (const auto& [own, other] : {std::pair(&points_, &commas_), {&commas_, &points_}}) {
      if (own->doubtful.empty() || other->decimal.empty() || !own->decimal.empty()) continue;
      return failure(own->doubtful + " may hold a thousands separator, since there is also " + other->decimal +
                     "; write numbers with one kind of decimal mark and no separators");
    }
    return {};
  }

 private:
  struct Uses {
    std::string decimal;
    std::string doubtful;
  };

  Uses points_;
  Uses commas_;
};

class InputParser {
 public:
  explicit InputParser(std::vector<std::string> header) : header_(std::move(header)) {}

  Result<> readAll(TableReader& table, std::vector<std::string>& warnings) {
    std::set<std::string> seen;
    for (const std::string& name : header_) {
      controls_.push_back(controlNamed(name));
      if (isTime(name)) timeColumn_ = controls_.size() - 1;
      if (isTime(name) || controls_.back()) {
        if (!seen.insert(lowered(name)).second) return failure("there are two columns named " + name);
      } else if (!name.empty()) {
        warnings.push_back("The input's column " + inQuotes(name) + " is no control, and is not used.");
      }
    }
    for (;;) {
      const Result<std::vector<std::string>> row = table.next();
      if (!row) return failure(row.error());
      if (row->empty()) break;
      if (auto done = readRow(*row); !done) return done;
    }
    if (events.empty()) warnings.emplace_back("The input has a header, but no rows.");
    return {};
  }

  std::vector<TimedEvent> events;

 private:
  Result<> readRow(const std::vector<std::string>& cells) {
    if (cells.size() > header_.size()) {
      return failure(
          "it has more cells than the header; if numbers have decimal commas, separate the cells by semicolons");
    }
    if (auto done = readCell(timeColumn_, timeColumn_ < cells.size() ? cells[timeColumn_] : ""); !done) return done;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (!controls_[i] || cells[i].empty()) continue;
      if (auto done = readCell(i, cells[i]); !done) return done;
    }
    events.push_back({std::llround(time_ * stepsPerSecond), input_});
    return {};
  }

  Result<> readCell(std::size_t column, const std::string& cell) {
    const Control* control = controls_[column];
    // A spreadsheet writes a cell that is formatted as a percentage as "50%" or "50 %".
    const bool isPercentage = control && control->max == 1 && cell.ends_with('%');
    const std::string digits = isPercentage ? toQt(cell).chopped(1).trimmed().toStdString() : cell;
    std::optional<double> value = parseNumber(digits);
    if (value && isPercentage) *value /= 100;
    if (!value && control && control->min == 0 && (lowered(cell) == "true" || lowered(cell) == "false"))
      value = lowered(cell) == "true";
    const auto refusal = [&](const std::string& why) { return failure(header_[column] + " is " + why); };
    if (!value) return refusal(inQuotes(cell.substr(0, 80)) + ", which is not a number");
    if (auto done = marks_.note(digits); !done) return done;
    if (!control && (*value < time_ || *value > 1e9))
      return refusal(cell + ", but times must start at 0 or later and rise");
    if (control && (*value < control->min || *value > control->max))
      return refusal(cell + ", but must be from " + formatNumber(control->min) + " to " + formatNumber(control->max));
    control ? control->set(input_, *value) : void(time_ = *value);
    return {};
  }

  std::vector<std::string> header_;
  std::vector<const Control*> controls_;  ///< Each column's control, or null for any other column.
  std::size_t timeColumn_ = 0;
  DecimalMarks marks_;
  double time_ = 0;
  Input input_;
};

}  // namespace

Result<std::vector<TimedEvent>> parseInputs(const std::string& text, std::vector<std::string>& warnings) {
  constexpr std::size_t longestTitle = 1 << 16;
  std::string cause = "it has no header that names t and a control, such as t,throttle,steer,brake";
  // The separator is the one with which a header row is found. Rows above the header are skipped as a title.
  for (const char separator : {',', ';', '\t', '|'}) {
    const auto atLine = [](const TableReader& at, const std::string& why) {
      return "line " + std::to_string(at.line()) + ": " + why;
    };
    const auto findHeader = [](TableReader& from) {
      Result<std::vector<std::string>> row = from.next();
      while (row && !row->empty() && !isHeader(*row)) row = from.next();
      return row;
    };
    TableReader head(std::string_view(text).substr(0, longestTitle), separator);
    const Result<std::vector<std::string>> found = findHeader(head);
    if (!found && text.size() <= longestTitle) cause = atLine(head, found.error());
    if (!found || found->empty()) continue;
    TableReader table(text, separator);
    const Result<std::vector<std::string>> header = findHeader(table);
    if (!header) return failure(atLine(table, header.error()));
    InputParser parser(*header);
    if (const Result<> done = parser.readAll(table, warnings); !done) return failure(atLine(table, done.error()));
    return std::move(parser.events);
  }
  if (text.find('\0') < longestTitle) cause = "it is not UTF-8 text; save it as CSV in UTF-8";
  return failure(cause);
}

Result<std::vector<TimedEvent>> readInputs(const std::string& path, std::vector<std::string>& warnings) {
  return readFileOrPipe(path, limits::textMegabytes)
      .map(decodeText)
      .and_then([&](const std::string& text) { return parseInputs(text, warnings); })
      .map_error([&](const std::string& cause) { return "Cannot read the inputs in " + path + ": " + cause + "."; });
}

}  // namespace grouser
