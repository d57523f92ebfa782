#include "tests/fuzz/mutation.h"

#include <array>
#include <vector>

#include "simcore/level/fields/json_text.h"

namespace grouser {
namespace {

/// Each value, with what holds it.
void collect(Json& json, std::vector<std::pair<Json*, Json::iterator>>& values) {
  for (auto item = json.begin(); json.is_structured() && item != json.end(); ++item) {
    values.emplace_back(&json, item);
    collect(*item, values);
  }
}

}  // namespace

std::string mutateBytes(std::string bytes, Random& random) {
  for (std::uint64_t count = 1 + random.next() % 3; count > 0 && !bytes.empty(); --count) {
    const std::size_t at = random.next() % bytes.size();
    const std::size_t length = 1 + random.next() % 8;
    const std::uint64_t kind = random.next() % 4;
    if (kind == 0) bytes[at] = static_cast<char>(random.next());
    if (kind == 1) bytes[at] = "0159-.,;e\"\n"[random.next() % 11];
    if (kind == 2) bytes.erase(at, length);
    if (kind == 3) bytes.insert(at, bytes.substr(random.next() % bytes.size(), length));
  }
  return bytes;
}

std::optional<std::string> mutateJson(const std::string& text, Random& random) {
  static const Json extremes =
      Json::parse("[0, 1, -1, 2, 10, 12, 0.001, 0.1, 90, 100, 360, 1000, 1e5, -1e5, 1e6, 1e7, 1e300]");
  Result<Json> json = parseJson(text);
  if (!json) return {};
  for (std::uint64_t count = 1 + random.next() % 2; count > 0; --count) {
    std::vector<std::pair<Json*, Json::iterator>> values;
    collect(*json, values);
    if (values.empty()) break;
    const auto [holder, value] = values[random.next() % values.size()];
    const Json other = *values[random.next() % values.size()].second;
    const std::uint64_t kind = random.next() % 10;
    if (kind == 0) {
      holder->erase(value);
    } else if (kind == 1 && holder->is_array()) {
      holder->push_back(Json(*value));
    } else if (value->is_boolean()) {
      *value = !value->get<bool>();
    } else {
      *value = kind > 2 && (value->is_number() || value->is_null()) ? extremes[random.next() % extremes.size()] : other;
    }
  }
  return compactJson(*json);
}

}  // namespace grouser
