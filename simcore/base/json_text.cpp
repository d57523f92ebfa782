#include "simcore/base/json_text.h"

#include <algorithm>
#include <cctype>
#include <functional>

#include "simcore/base/limits.h"
#include "simcore/base/text.h"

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
  // Points are most of a large level, and each call of the library has a cost of its own.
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

bool isEscape(std::string_view rest) {
  const auto isHex = [](unsigned char letter) { return std::isxdigit(letter) != 0; };
  if (rest.starts_with('u')) return rest.size() > 4 && std::ranges::all_of(rest.substr(1, 4), isHex);
  return rest.empty() || std::string_view("\"\\/bfnrt").find(rest[0]) != std::string_view::npos;
}

/// Mends the two slips of hand editing that can mean only one thing: a comma after the last item, and a backslash that
/// escapes nothing.
std::string withSlipsMended(std::string_view text) {
  constexpr std::size_t none = std::string_view::npos;
  std::string mended;
  mended.reserve(text.size());
  bool inString = false;
  char last = 0;
  std::size_t comma = none;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    mended += letter;
    if (inString) {
      inString = letter != '"' && letter != '\n';
      if (letter == '\\' && i + 1 < text.size()) mended += isEscape(text.substr(i + 1)) ? text[++i] : '\\';
    } else if (letter == '/' && (text.substr(i).starts_with("//") || text.substr(i).starts_with("/*"))) {
      const std::size_t end = text[i + 1] == '/' ? text.find('\n', i) : text.find("*/", i + 2);
      const std::size_t length = end == none ? text.size() - i - 1 : end - i + (text[i + 1] == '*');
      mended += text.substr(i + 1, length);
      i += length;
    } else if (letter != ' ' && letter != '\n' && letter != '\t' && letter != '\r') {
      if ((letter == ']' || letter == '}') && comma != none) mended[comma] = ' ';
      comma = letter == ',' && last != '[' && last != '{' ? mended.size() - 1 : none;
      inString = letter == '"';
      last = letter;
    }
  }
  return mended;
}

/// What is wrong at the byte where parsing stopped, if it is a common slip. The library's words for these are obscure.
std::string slipAt(std::string_view text, std::size_t at, std::string_view said) {
  const auto says = [&](std::string_view words) { return said.find(words) != std::string_view::npos; };
  if (says("- invalid string") && text[at] == '\n') return "a quotation mark is not closed";
  if (!says("- invalid literal") && !says("- invalid number")) return {};
  const std::size_t start = text.substr(0, at).find_last_of(",:[ \t\n-") + 1;
  const std::string word = lowered(text.substr(start, text.find_first_of(",]} \t\n", start) - start));
  if (word == "nan" || word == "inf" || word == "infinity") return "NaN and infinity are not allowed; give a number";
  const std::string_view rest = text.substr(at);
  if (rest.starts_with('#')) return "a comment starts with //, not #";
  for (const std::string_view quote : {"'", "“", "”", "„", "‘", "’", "«"}) {
    if (rest.starts_with(quote)) return "text must stand in straight quotation marks (\"), not " + std::string(quote);
  }
  if (static_cast<unsigned char>(text[at]) < 0x80) return {};
  return "a character outside quotation marks is not ASCII; it may be a no-break space or a typeset minus";
}

/// The library's own builder lets a repeated key replace the first unseen, searches all keys for each new one, and has
/// no limits.
class Builder : public nlohmann::json_sax<Json> {
 public:
  explicit Builder(std::string_view text) : text_(text) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool string(string_t& value) override { return add(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return enter(true); }
  bool start_array(std::size_t /*size*/) override { return enter(false); }

  bool key(string_t& name) override {
    open_.back().keys.push_back(std::move(name));
    return true;
  }

  bool end_array() override {
    Json list(std::move(open_.back().values));
    open_.pop_back();
    return add(std::move(list));
  }

  bool end_object() override {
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

  bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) override {
    const std::string line = "line " + std::to_string(std::ranges::count(text_.substr(0, position - 1), '\n') + 1);
    if (position > text_.size()) return refuse("it is cut short, at " + line);
    // Drops the library's error code.
    const std::string_view message = error.what();
    const std::string said(message.substr(message.find("] ") + 2, 200));
    if (const std::string slip = slipAt(text_, position - 1, said); !slip.empty()) return refuse(line + ": " + slip);
    return refuse(said.find(" at line ") == std::string::npos ? line + ": " + said : said);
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
    return ++count_ <= limits::jsonValues || refuse(limits::passed(limits::jsonValues, "values"));
  }

  std::string_view text_;
  std::vector<Open> open_;
  std::size_t count_ = 0;
};

}  // namespace

Result<Json> parseJson(std::string_view text) {
  // The library would take it for the end of the file.
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos)
    return failure("it is not text: line " + std::to_string(std::ranges::count(text.substr(0, zero), '\n') + 1) +
                   " holds a zero byte");
  const std::string mended = withSlipsMended(text);
  Builder builder(mended);
  if (!Json::sax_parse(mended, &builder, Json::input_format_t::json, true, true)) return failure(builder.cause);
  return std::move(builder.result);
}

std::string compactJson(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string formatJson(const Json& json) {
  std::string out;
  appendJson(out, json, 0);
  return out + '\n';
}

}  // namespace grouser
