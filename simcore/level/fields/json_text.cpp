#include "simcore/level/fields/json_text.h"

#include <algorithm>
#include <charconv>
#include <functional>

// RapidJSON 1.1 adds to a null pointer before it first allocates its stack, which UBSan would stop at.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

#include "simcore/core/limits.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

constexpr std::size_t lineWidth = 100;

bool fitsOneLine(const Json& json) {
  if (!json.is_structured()) return true;
  // Lists of records and of names grow, and each new element should be a new line.
  if (json.is_array()) return json.size() < 2 ? json.empty() || json[0].is_primitive() : json[0].is_number();
  return std::all_of(json.begin(), json.end(), fitsOneLine);
}

/// A negative `indent` keeps everything on one line.
void appendJson(std::string& out, const Json& json, int indent) {
  if (!json.is_structured() || json.empty()) {
    out += compactJson(json);
    return;
  }
  // Fast path for arrays of numbers, which are most of a large level: one dump of the array, not one for each number.
  if (indent < 0 && json.is_array() && std::all_of(json.begin(), json.end(), std::mem_fn(&Json::is_number))) {
    for (const char letter : compactJson(json)) letter == ',' ? out += ", " : out += letter;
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
    if (json.is_object()) out.append(compactJson(item.key())).append(": ");
    appendJson(out, *item, indent < 0 ? -1 : indent + 2);
  }
  if (indent >= 0) out.append(1, '\n').append(indent, ' ');
  out += json.is_array() ? ']' : '}';
}

std::string lineAt(std::string_view text, std::size_t offset) {
  return "line " + std::to_string(std::ranges::count(text.substr(0, offset), '\n') + 1);
}

/// Where the first of git's conflict markers stands, or `npos`.
std::size_t findConflictMarker(std::string_view text) {
  const std::size_t lineEnd = text.find("\n<<<<<<<");
  return text.starts_with("<<<<<<<") ? 0 : lineEnd + (lineEnd != std::string_view::npos);
}

/// Describes a common mistake of hand editing, for which RapidJSON's message is obscure. Empty for other errors.
std::string slipAt(std::string_view text, std::size_t at, rapidjson::ParseErrorCode code) {
  const std::string_view rest = text.substr(at);
  if (rest.starts_with('\n')) return "a quotation mark is not closed";
  if (code == rapidjson::kParseErrorStringEscapeInvalid || code == rapidjson::kParseErrorStringUnicodeEscapeInvalidHex)
    return R"(text holds a tab or a single backslash; write a path with / or \\, and a tab as \t)";
  const std::size_t start = text.substr(0, at).find_last_of(",:[ \t\n-") + 1;
  const std::string word = lowered(text.substr(start, text.find_first_of(",]} \t\n", start) - start));
  if (word == "nan" || word == "inf" || word == "infinity") return "NaN and infinity are not allowed; give a number";
  if (rest.starts_with('#')) return "a comment starts with //, not #";
  for (const std::string_view quote : {"'", "“", "”", "„", "‘", "’", "«"}) {
    if (rest.starts_with(quote)) return "text must stand in straight quotation marks (\"), not " + std::string(quote);
  }
  if (static_cast<unsigned char>(text[at]) < 0x80) return {};
  return "a character outside quotation marks is not ASCII; it may be a no-break space or a typeset minus";
}

std::string describeFault(std::string_view text, const rapidjson::ParseResult& fault) {
  if (const std::size_t marker = findConflictMarker(text); marker != std::string_view::npos)
    return lineAt(text, marker) + " holds git's conflict markers (<<<<<<<), from a merge that is not finished";
  const std::string line = lineAt(text, fault.Offset());
  if (fault.Offset() >= text.size()) return "it is cut short, at " + line;
  if (const std::string slip = slipAt(text, fault.Offset(), fault.Code()); !slip.empty()) return line + ": " + slip;
  std::string words = lowered(rapidjson::GetParseError_En(fault.Code()));
  if (words.ends_with('.')) words.pop_back();
  return line + ": " + words;
}

/// Builds a Json from RapidJSON's events, within our limits. It refuses a repeated key, which would hide the first.
// NOLINTNEXTLINE(bugprone-exception-escape): Json's own default constructor, which cannot throw for a null.
class Builder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Builder> {
 public:
  using Size = rapidjson::SizeType;

  bool Null() { return add(nullptr); }
  bool Bool(bool value) { return add(value); }
  bool String(const char* text, Size size, bool /*copy*/) { return add(std::string(text, size)); }
  bool StartObject() { return enter(true); }
  bool StartArray() { return enter(false); }

  /// Numbers arrive as text, because `from_chars` reads back exactly what was written and RapidJSON 1.1 does not.
  bool RawNumber(const char* text, Size size, bool /*copy*/) {
    const auto read = [&](auto& number) {
      const auto [stop, error] = std::from_chars(text, text + size, number);
      return error == std::errc() && stop == text + size;
    };
    if (std::uint64_t natural = 0; read(natural)) return add(natural);
    if (std::int64_t whole = 0; read(whole)) return add(whole);
    if (double real = 0; read(real)) return add(real);
    return refuse("the number " + std::string(text, std::min<Size>(size, 40)) + place() + " is out of range");
  }

  bool Key(const char* text, Size size, bool /*copy*/) {
    open_.back().keys.emplace_back(text, size);
    return true;
  }

  bool EndArray(Size /*count*/) {
    Json list(std::move(open_.back().values));
    open_.pop_back();
    return add(std::move(list));
  }

  bool EndObject(Size /*count*/) {
    Open whole = std::move(open_.back());
    open_.pop_back();
    std::vector<std::string_view> names(whole.keys.begin(), whole.keys.end());
    std::ranges::sort(names);
    if (const auto twice = std::ranges::adjacent_find(names); twice != names.end())
      return refuse("the key " + inQuotes(*twice) + " stands twice" + place() + "; remove one");
    Json::object_t members;
    members.reserve(whole.keys.size());
    for (std::size_t i = 0; i < whole.keys.size(); ++i)
      members.emplace_back(std::move(whole.keys[i]), std::move(whole.values[i]));
    return add(std::move(members));
  }

  Json result;
  std::string cause;

 private:
  struct Open {
    bool isObject = false;
    std::vector<std::string> keys;
    Json::array_t values;
  };

  bool refuse(std::string why) {
    cause = std::move(why);
    return false;
  }

  std::string place() const {
    std::string path;
    for (const Open& outer : open_)
      path += outer.isObject ? (path.empty() ? "" : ".") + outer.keys.back()
                             : '[' + std::to_string(outer.values.size()) + ']';
    return path.empty() ? path : " in " + path;
  }

  bool enter(bool isObject) {
    open_.push_back({isObject});
    return open_.size() <= limits::nesting ||
           refuse("it is nested more than " + std::to_string(limits::nesting) + " levels deep");
  }

  bool add(Json value) {
    open_.empty() ? void(result = std::move(value)) : open_.back().values.push_back(std::move(value));
    return ++count_ <= limits::jsonValues || refuse(limits::exceededMessage(limits::jsonValues, "values"));
  }

  std::vector<Open> open_;
  std::size_t count_ = 0;
};

}  // namespace

Result<Json> parseJson(std::string_view text) {
  // The parser would take a zero byte for the end of the file.
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos)
    return failure("it is not UTF-8 text: " + lineAt(text, zero) + " holds a zero byte");
  constexpr unsigned options =
      rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag | rapidjson::kParseNumbersAsStringsFlag;
  Builder builder;
  rapidjson::MemoryStream stream(text.data(), text.size());
  const rapidjson::ParseResult parsed = rapidjson::Reader().Parse<options>(stream, builder);
  if (parsed) return std::move(builder.result);
  return failure(builder.cause.empty() ? describeFault(text, parsed) : builder.cause);
}

bool hasConflictMarkers(std::string_view text) { return findConflictMarker(text) != std::string_view::npos; }

bool hasJsonComments(std::string_view text) {
  // The text is not parsed, because a file with conflict markers can hold comments too.
  bool inString = false;
  for (std::size_t i = 0; i + 1 < text.size(); ++i) {
    if (text[i] == '"') inString = !inString;
    if (text[i] == '\n') inString = false;
    if (!inString && text[i] == '/' && (text[i + 1] == '/' || text[i + 1] == '*')) return true;
    if (inString && text[i] == '\\') ++i;
  }
  return false;
}

std::string compactJson(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string formatJson(const Json& json) { return formatNestedJson(json, 0) + '\n'; }

std::string formatNestedJson(const Json& json, int indent) {
  std::string out;
  appendJson(out, json, indent);
  return out;
}

}  // namespace grouser
