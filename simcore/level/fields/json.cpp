#include "simcore/level/fields/json.h"

#include <algorithm>
#include <charconv>

#include "simcore/core/limits.h"
#include "simcore/core/text.h"
#include "simcore/level/fields/speed.h"

namespace grouser {
namespace {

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
  const std::string text = compactJson(found);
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

/// Accepts whole numbers below 2^53, even written as 11.0: other programs may hold JSON numbers as doubles.
bool isId(const Json& json) {
  const double number = json.is_number() ? json.get<double>() : -1;
  return number >= 0 && number < 0x1p53 && number == std::trunc(number);
}

template <class T>
T& as(void* value) {
  return *static_cast<T*>(value);
}

}  // namespace

const Json* findKey(const Json& object, std::string_view key) {
  if (!object.is_object()) return nullptr;
  const Json* found = nullptr;
  for (const auto& [own, value] : object.get_ref<const Json::object_t&>()) {
    if (own == key) return &value;
    if (!found && own.size() == key.size() && lowered(own) == key) found = &value;
  }
  return found;
}

Result<int> readVersion(const Json& json, std::string_view format, const std::string& what, int newest) {
  const Json* named = findKey(json, "format");
  if (!named || !named->is_string() || lowered(named->get<std::string>()) != format)
    return failure("it is not " + what + R"(: it has no "format": )" + inQuotes(format));
  const Json* version = findKey(json, "version");
  const double number = version && version->is_number() ? version->get<double>() : 0;
  if (number < 1 || number != std::trunc(number)) return failure(R"("version" must be a whole number from 1 up)");
  if (number <= newest) return static_cast<int>(number);
  return failure("it has format version " + version->dump() + ", and this Grouser reads up to version " +
                 std::to_string(newest) + "; open it with a newer Grouser");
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
  if (json.size() > limits::recordKeys)
    return failure(limits::exceededMessage(limits::recordKeys, path.empty() ? "keys" : "keys in " + path));
  const FieldTable& table = type.table();
  auto& unknown = type.record(value)->unknown;
  unknown.clear();
  for (auto item = json.begin(); item != json.end(); ++item) {
    const std::string inner = path.empty() ? item.key() : path + '.' + item.key();
    std::string key = lowered(item.key());
    if (key != item.key() && findKey(json, key) != &*item) key = item.key();
    const auto row = std::ranges::find(table, key, &Field::key);
    if (row != table.end()) {
      if (auto done = readValue(*item, row->member(value), *row->type, *row, inner); !done) return done;
    } else if (!isHandled || !isHandled(key)) {
      unknown.emplace_back(item.key(), compactJson(*item));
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
      // A path that was typed with single backslashes, such as "models\tank.fbx", reads as holding a tab.
      if (row.isFile && text.find_first_of("\b\f\n\r\t") != std::string::npos)
        return failure(path + " is " + compactJson(json) + R"(, with a single backslash; write a path with / or \\)");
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
      if (!json.is_null() && !isId(json)) return mismatch(path, "an id (a whole number) or null", json);
      as<Id>(value) = json.is_null() ? Id() : Id{json.get<std::uint64_t>()};
      return {};
    case FieldKind::Optional:
      type.resize(value, json.is_null() ? 0 : 1);
      return json.is_null() ? Result<>() : readValue(json, type.at(value, 0), *type.element, row, path);
    case FieldKind::List:
      if (!json.is_array()) return mismatch(path, "a list", json);
      if ((listItems_ += json.size()) > limits::listItems)
        return failure(limits::exceededMessage(limits::listItems, "items in its lists"));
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
