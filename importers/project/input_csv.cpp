#include "importers/project/input_csv.h"

#include <QRegularExpression>
#include <set>
#include <span>

#include "importers/files/files.h"
#include "simcore/base/text.h"

namespace grouser {
namespace {

struct Control {
  std::string_view name;
  double min;
  double max;
  void (*set)(Input&, double);
};

template <int axis>
void setAim(Input& input, double value) {
  if (!input.aim) input.aim = Vec3(0);
  (*input.aim)[axis] = value;
}

constexpr std::array controls{
    Control{"throttle", -1, 1, [](Input& input, double value) { input.throttle = value; }},
    Control{"steer", -1, 1, [](Input& input, double value) { input.steer = value; }},
    Control{"brake", 0, 1, [](Input& input, double value) { input.brake = value; }},
    Control{"handbrake", 0, 1, [](Input& input, double value) { input.handbrake = value; }},
    Control{"aim_x", -1e7, 1e7, setAim<0>},
    Control{"aim_y", -1e7, 1e7, setAim<1>},
    Control{"aim_z", -1e7, 1e7, setAim<2>},
    Control{"fire", 0, 1, [](Input& input, double value) { input.fire = value > 0; }},
    Control{"launch", 0, 1, [](Input& input, double value) { input.launch = value > 0; }},
    Control{"recover", 0, 1, [](Input& input, double value) { input.recover = value > 0; }},
    Control{"jump", 0, 1, [](Input& input, double value) { input.jump = value > 0; }},
    Control{"run", 0, 1, [](Input& input, double value) { input.run = value > 0; }},
    Control{"next", 0, 1, [](Input& input, double value) { input.next = value > 0; }},
    Control{"enter", 0, 1, [](Input& input, double value) { input.enter = value > 0; }},
    Control{"camera", 0, 1, [](Input& input, double value) { input.camera = value > 0; }},
    Control{"heading", -1e6, 1e6, [](Input& input, double value) { input.heading = glm::radians(value); }},
    Control{"look_x", -1, 1, [](Input& input, double value) { input.look.x = value; }},
    Control{"look_y", -1, 1, [](Input& input, double value) { input.look.y = value; }},
};

struct TableRow {
  int line = 1;
  std::vector<std::string> cells{""};
};

/// A spreadsheet's errors, such as #N/A and #REF!, start the same way, and must not pass unseen.
bool isComment(const std::string& cell) {
  static const QRegularExpression error("^#[A-Z][A-Z0/]+[!?]?$");
  return cell.starts_with('#') && !error.match(toQt(cell)).hasMatch();
}

std::vector<TableRow> rowsOf(const std::string& text, char separator) {
  std::vector<TableRow> rows(1);
  int line = 1;
  bool quoted = false;
  for (const char letter : text) {
    line += letter == '\n';
    std::string& cell = rows.back().cells.back();
    if (letter == '"' && (quoted || trimmed(cell).empty())) {
      quoted = !quoted;
    } else if (letter == '\n' && !quoted) {
      rows.push_back({line});
    } else if (letter == separator && !quoted) {
      rows.back().cells.emplace_back();
    } else {
      cell += letter;
    }
  }
  for (TableRow& row : rows) {
    for (std::string& cell : row.cells) cell = toQt(cell).trimmed().toStdString();
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
  }
  std::erase_if(rows, [](const TableRow& row) { return row.cells.empty() || isComment(row.cells[0]); });
  return rows;
}

const Control* controlNamed(const std::string& name) {
  const auto found = std::ranges::find(controls, lowered(name), &Control::name);
  return found == controls.end() ? nullptr : &*found;
}

bool isTime(const std::string& name) { return lowered(name) == "t"; }

bool isHeader(const TableRow& row) {
  return std::ranges::any_of(row.cells, isTime) && std::ranges::any_of(row.cells, controlNamed);
}

Result<> readRow(const TableRow& row, const std::vector<std::string>& header, double& time, Input& input) {
  if (row.cells.size() > header.size()) {
    return failure(
        "it has more cells than the header; if numbers have decimal commas, separate the cells by semicolons");
  }
  for (std::size_t i = 0; i < header.size(); ++i) {
    const std::string cell = i < row.cells.size() ? row.cells[i] : "";
    const Control* control = controlNamed(header[i]);
    if (!isTime(header[i]) && (!control || cell.empty())) continue;
    const std::optional<double> value = parseNumber(cell);
    if (!value) return failure(header[i] + " is " + inQuotes(cell) + ", which is not a number");
    const double min = control ? control->min : time;
    const double max = control ? control->max : 1e9;
    if (*value < min || *value > max) {
      return failure(header[i] + " is " + cell +
                     (control ? ", but must be from " + formatNumber(min) + " to " + formatNumber(max)
                              : ", but times must start at 0 or later and rise"));
    }
    if (control) {
      control->set(input, *value);
    } else {
      time = *value;
    }
  }
  return {};
}

Result<std::vector<Stamped>> readTable(std::span<const TableRow> rows, std::vector<std::string>& warnings) {
  const std::vector<std::string>& header = rows[0].cells;
  std::set<std::string> seen;
  for (const std::string& name : header) {
    if (!isTime(name) && !controlNamed(name)) {
      warnings.push_back("The input's column " + inQuotes(name) + " is no control, and is not used.");
    } else if (!seen.insert(lowered(name)).second) {
      return failure("line " + std::to_string(rows[0].line) + ": there are two columns named " + name);
    }
  }
  std::vector<Stamped> events;
  double time = 0;
  Input input;
  for (const TableRow& row : rows.subspan(1)) {
    if (auto done = readRow(row, header, time, input); !done)
      return failure("line " + std::to_string(row.line) + ": " + done.error());
    events.push_back({std::llround(time * stepsPerSecond), input});
  }
  return events;
}

}  // namespace

Result<std::vector<Stamped>> parseInputs(const std::string& text, std::vector<std::string>& warnings) {
  // The header shows which separator is in use, and whatever stands above it is a title.
  for (const char separator : {',', ';', '\t', '|'}) {
    const std::vector<TableRow> rows = rowsOf(text, separator);
    const auto header = std::ranges::find_if(rows, isHeader);
    if (header != rows.end()) return readTable({header, rows.end()}, warnings);
  }
  return failure("it has no header that names t and a control, such as t,throttle,steer,brake");
}

Result<std::vector<Stamped>> readInputs(const std::string& path, std::vector<std::string>& warnings) {
  return readTextFile(path)
      .and_then([&](const std::string& text) { return parseInputs(text, warnings); })
      .map_error([&](const std::string& cause) { return "Cannot read the inputs in " + path + ": " + cause + "."; });
}

}  // namespace grouser
