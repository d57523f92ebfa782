#include "simcore/base/json.h"

#include <algorithm>
#include <charconv>
#include <functional>

#include "simcore/base/speed.h"
#include "simcore/base/text.h"

namespace grouser {
namespace {

constexpr int maxNesting = 64;
constexpr std::size_t lineWidth = 100;

/// Bytes that are not UTF-8 are replaced, where the library would throw.
std::string dumped(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

bool fitsOneLine(const Json& json) {
  if (!json.is_structured()) return true;
  // Lists of records and of names grow, and each new element should be a new line.
  if (json.is_array()) return json.size() < 2 ? json.empty() || json[0].is_primitive() : json[0].is_number();
  return std::all_of(json.begin(), json.end(), fitsOneLine);
}

/// A negative `indent` keeps everything on one line.
void appendJson(std::string& out, const Json& json, int indent) {
  if (!json.is_structured() || json.empty()) {
    out += dumped(json);
    return;
  }
  // Points are most of a large level, and each call of the library has a cost of its own.
  if (indent < 0 && json.is_array() && std::all_of(json.begin(), json.end(), std::mem_fn(&Json::is_number))) {
    for (const char letter : dumped(json)) letter == ',' ? out += ", " : out += letter;
    return;
  }
  if (indent > 0 && fitsOneLine(json)) {
    std::string line;
    appendJson(line, json, -1);
    if (line.size() <= lineWidth) {
      out += line;
      return;
    }
  }
  out += json.is_array() ? '[' : '{';
  for (auto item = json.begin(); item != json.end(); ++item) {
    if (item != json.begin()) out += indent < 0 ? ", " : ",";
    if (indent >= 0) out.append(1, '\n').append(indent + 2, ' ');
    if (json.is_object()) out.append(dumped(item.key())).append(": ");
    appendJson(out, *item, indent < 0 ? -1 : indent + 2);
  }
  if (indent >= 0) out.append(1, '\n').append(indent, ' ');
  out += json.is_array() ? ']' : '}';
}

std::string colourText(const Colour& colour) {
  std::string text = "#";
  for (const float channel : {colour.r, colour.g, colour.b}) {
    const long level = std::lround(std::clamp(channel, 0.F, 1.F) * 255);
    text += "0123456789abcdef"[level / 16];
    text += "0123456789abcdef"[level % 16];
  }
  return text;
}

std::optional<Colour> parseColour(const std::string& text) {
  unsigned hex = 0;
  if (text.size() != 7 || text[0] != '#') return {};
  if (std::from_chars(text.data() + 1, text.data() + 7, hex, 16).ptr != text.data() + 7) return {};
  return rgb(hex);
}

tl::unexpected<std::string> mismatch(const std::string& path, const std::string& wanted, const Json& found) {
  const std::string text = dumped(found);
  return failure(path + " must be " + wanted + ", not " + (text.size() > 40 ? found.type_name() : text));
}

Result<double> readNumber(const Json& json, const Field& row, const std::string& path) {
  const std::optional<double> speed =
      json.is_string() && row.unit == "m/s" ? parseSpeed(json.get<std::string>()) : std::nullopt;
  if (!json.is_number() && !speed)
    return mismatch(path, row.unit == "m/s" ? "a number, alone or with km/h or mph" : "a number", json);
  const double value = speed ? *speed : json.get<double>();
  if (value >= row.min && value <= row.max) return value;
  const std::string unit = row.unit.empty() ? row.unit : ' ' + row.unit;
  return mismatch(path, "from " + formatNumber(row.min) + " to " + formatNumber(row.max) + unit, json);
}

template <class T>
T& as(void* value) {
  return *static_cast<T*>(value);
}

}  // namespace

Result<Json> parseJson(std::string_view text) {
  // Nesting is measured first, because copying and printing a value recurse.
  int depth = 0;
  bool inString = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (inString) {
      inString = text[i] != '"' && text[i] != '\n';
      if (text[i] == '\\') ++i;
    } else if (text[i] == '"') {
      inString = true;
    } else if (text[i] == ']' || text[i] == '}') {
      depth = std::max(depth - 1, 0);
    } else if ((text[i] == '[' || text[i] == '{') && ++depth > maxNesting) {
      return failure("it is nested more than " + std::to_string(maxNesting) + " levels deep");
    }
  }
  try {
    return Json::parse(text, nullptr, true, true);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    const auto* syntax = dynamic_cast<const Json::parse_error*>(&error);
    if (syntax && syntax->byte > text.size())
      return failure("it is cut short, at line " + std::to_string(std::ranges::count(text, '\n') + 1));
    return failure(std::string(message.substr(message.find("] ") + 2, 200)));  // Drops the library's error code.
  }
}

std::string formatJson(const Json& json) {
  std::string out;
  appendJson(out, json, 0);
  return out + '\n';
}

Json toJson(const void* value, const FieldType& type) {
  void* data = const_cast<void*>(value);
  switch (type.kind) {
    case FieldKind::Bool:
      return as<bool>(data);
    case FieldKind::Integer:
      return as<int>(data);
    case FieldKind::Number:
      return as<double>(data);
    case FieldKind::Text:
      return as<std::string>(data);
    case FieldKind::Choice:
      return type.choices[type.choice(data)];
    case FieldKind::Vector:
      return Json::array({as<Vec3>(data).x, as<Vec3>(data).y, as<Vec3>(data).z});
    case FieldKind::Colour:
      return colourText(as<Colour>(data));
    case FieldKind::Id:
      return as<Id>(data) ? Json(as<Id>(data).value) : Json();
    case FieldKind::Optional:
      return type.size(data) ? toJson(type.at(data, 0), *type.element) : Json();
    case FieldKind::List: {
      Json list = Json::array();
      for (std::size_t i = 0; i < type.size(data); ++i) list.push_back(toJson(type.at(data, i), *type.element));
      return list;
    }
    case FieldKind::Struct:
      break;
  }
  Json object = Json::object();
  for (const Field& row : type.table()) object[row.key] = toJson(row.of(data), *row.type);
  for (const auto& [key, text] : type.record(data)->unknown) object[key] = Json::parse(text);
  return object;
}

Result<> JsonReader::read(const Json& json, void* value, const FieldType& type, const std::string& path,
                          bool (*isHandled)(std::string_view)) {
  if (!json.is_object()) return mismatch(path, "an object", json);
  const FieldTable& table = type.table();
  auto& unknown = type.record(value)->unknown;
  unknown.clear();
  for (auto item = json.begin(); item != json.end(); ++item) {
    const std::string inner = path.empty() ? item.key() : path + '.' + item.key();
    const auto row = std::find_if(table.begin(), table.end(), [&](const Field& f) { return f.key == item.key(); });
    if (row != table.end()) {
      if (auto done = readValue(*item, row->member(value), *row->type, *row, inner); !done) return done;
    } else if (!isHandled || !isHandled(item.key())) {
      unknown.emplace_back(item.key(), dumped(*item));
      unknownPaths.push_back(inner);
    }
  }
  return {};
}

Result<> JsonReader::readValue(const Json& json, void* value, const FieldType& type, const Field& row,
                               const std::string& path) {
  const std::string text = json.is_string() ? json.get<std::string>() : std::string();
  switch (type.kind) {
    case FieldKind::Bool:
      if (!json.is_boolean()) return mismatch(path, "true or false", json);
      as<bool>(value) = json.get<bool>();
      return {};
    case FieldKind::Integer:
      if (!json.is_number() || std::trunc(json.get<double>()) != json.get<double>()) {
        return mismatch(path, "a whole number", json);
      }
      return readNumber(json, row, path).map([&](double number) { as<int>(value) = static_cast<int>(number); });
    case FieldKind::Number:
      return readNumber(json, row, path).map([&](double number) { as<double>(value) = number; });
    case FieldKind::Text:
      if (!json.is_string()) return mismatch(path, "text", json);
      as<std::string>(value) = text;
      return {};
    case FieldKind::Choice:
      for (std::size_t i = 0; i < type.choices.size(); ++i) {
        if (lowered(type.choices[i]) != lowered(text)) continue;
        type.choose(value, static_cast<int>(i));
        return {};
      }
      return mismatch(path, "one of " + joined(type.choices, ", "), json);
    case FieldKind::Vector:
      if (!json.is_array() || json.size() != 3) return mismatch(path, "three numbers", json);
      for (int axis = 0; axis < 3; ++axis) {
        const Result<double> number = readNumber(json[axis], row, path);
        if (!number) return failure(number.error());
        as<Vec3>(value)[axis] = *number;
      }
      return {};
    case FieldKind::Colour:
      if (!parseColour(text)) return mismatch(path, "a colour such as #80c0ff", json);
      as<Colour>(value) = *parseColour(text);
      return {};
    case FieldKind::Id:
      // Past 2^53, tools that read JSON numbers as doubles would confuse ids.
      if (!json.is_null() && !(json.is_number_integer() && json.get<double>() >= 0 && json.get<double>() < 0x1p53)) {
        return mismatch(path, "an id (a whole number) or null", json);
      }
      as<Id>(value) = json.is_null() ? Id() : Id{json.get<std::uint64_t>()};
      return {};
    case FieldKind::Optional:
      type.resize(value, json.is_null() ? 0 : 1);
      return json.is_null() ? Result<>() : readValue(json, type.at(value, 0), *type.element, row, path);
    case FieldKind::List:
      if (!json.is_array()) return mismatch(path, "a list", json);
      type.resize(value, 0);
      type.resize(value, json.size());
      for (std::size_t i = 0; i < json.size(); ++i) {
        auto done = readValue(json[i], type.at(value, i), *type.element, row, path + '.' + std::to_string(i));
        if (!done) return done;
      }
      return {};
    case FieldKind::Struct:
      break;
  }
  return read(json, value, type, path);
}

}  // namespace grouser
