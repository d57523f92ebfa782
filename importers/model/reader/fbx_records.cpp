#include "importers/model/reader/fbx_records.h"

#include <QByteArray>
#include <QRegularExpression>
#include <QtEndian>
#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "importers/files/files.h"

namespace grouser {

namespace {

constexpr int deepestRecord = 64;
constexpr std::size_t binaryHeaderSize = 27;

bool isBinaryFbx(std::string_view bytes) {
  return bytes.starts_with("Kaydara FBX Binary") && bytes.size() >= binaryHeaderSize;
}

void addLetter(FbxRecord& record, char letter) {
  if (letter == 'U' || letter == 'L' || letter == 'C') record.keyEnds.push_back(record.numbers.size());
}

class BinaryParser {
 public:
  explicit BinaryParser(std::string_view bytes) : bytes_(bytes) {}

  void readChildren(FbxRecord& parent, std::size_t end, int depth) {
    if (depth > deepestRecord) throw std::runtime_error("its records are nested too deeply");
    while (at_ < end) {
      const std::size_t next = take<std::uint32_t>();
      const auto count = take<std::uint32_t>();
      take<std::uint32_t>();
      const std::string_view name = takeBytes(take<std::uint8_t>());
      if (next == 0) return;
      if (next > bytes_.size()) throw std::runtime_error("it is cut short");
      FbxRecord& record = parent.children.emplace_back(FbxRecord{std::string(name)});
      for (std::uint32_t i = 0; i < count; ++i) readValue(record);
      if (next < at_) throw std::runtime_error("a record ends before its values do");
      readChildren(record, next, depth + 1);
      at_ = next;
    }
  }

 private:
  std::string_view takeBytes(std::size_t count) {
    if (count > bytes_.size() - at_) throw std::runtime_error("it is cut short");
    return bytes_.substr(std::exchange(at_, at_ + count), count);
  }

  template <class T>
  T take() {
    return qFromLittleEndian<T>(takeBytes(sizeof(T)).data());
  }

  void readText(FbxRecord& record) {
    const std::string_view text = takeBytes(take<std::uint32_t>());
    if (record.name == "Content") {
      record.texts.push_back(QByteArray::fromRawData(text.data(), std::ssize(text)).toBase64().toStdString());
    } else if (const std::size_t mark = text.find(std::string_view("\0\1", 2)); mark != std::string_view::npos) {
      record.texts.push_back(std::string(text.substr(mark + 2)) + "::" + std::string(text.substr(0, mark)));
    } else {
      record.texts.emplace_back(text);
    }
  }

  void readValue(FbxRecord& record) {
    switch (take<std::uint8_t>()) {
      case 'C':
        return addLetter(record, takeBytes(1)[0]);
      case 'Y':
        return record.numbers.push_back(take<std::int16_t>());
      case 'I':
        return record.numbers.push_back(take<std::int32_t>());
      case 'L':
        return record.numbers.push_back(static_cast<double>(take<std::int64_t>()));
      case 'F':
        return record.numbers.push_back(take<float>());
      case 'D':
        return record.numbers.push_back(take<double>());
      case 'S':
      case 'R':
        return readText(record);
      default:
        throw std::runtime_error("the record " + record.name + " holds a value of no known type");
    }
  }

  std::string_view bytes_;
  std::size_t at_ = binaryHeaderSize;
};

/// Parses the text format. Line ends are not significant: a record continues until the next "Name:".
void parseText(std::string_view text, FbxRecord& root) {
  std::vector<FbxRecord*> open{&root};
  FbxRecord* last = nullptr;
  for (std::size_t at = 0; at < text.size();) {
    const char first = text[at];
    std::size_t end = at + 1;
    if (first == ';') {
      end = text.find('\n', at);
    } else if (first == '"') {
      end = text.find('"', at + 1);
      if (end == std::string_view::npos) throw std::runtime_error("it is cut short");
      if (last) last->texts.emplace_back(text.substr(at + 1, end - at - 1));
      ++end;
    } else if (first == '{') {
      if (!last || open.size() > deepestRecord) throw std::runtime_error("it has a stray {");
      open.push_back(std::exchange(last, nullptr));
    } else if (first == '}') {
      if (open.size() == 1) throw std::runtime_error("it has a stray }");
      open.pop_back();
      last = nullptr;
    } else if (first != ',' && !std::isspace(static_cast<unsigned char>(first))) {
      end = std::min(text.find_first_of(":,{}; \t\r\n", at + 1), text.size());
      if (double number = 0; end < text.size() && text[end] == ':') {
        last = &open.back()->children.emplace_back(FbxRecord{std::string(text.substr(at, end++ - at))});
      } else if (last && std::from_chars(&text[at], text.data() + end, number).ec == std::errc()) {
        last->numbers.push_back(number);
      } else if (last) {
        addLetter(*last, first);
      }
    }
    at = end;
  }
  if (open.size() > 1) throw std::runtime_error("it is cut short");
}

}  // namespace

const FbxRecord& FbxRecord::operator[](std::string_view child) const {
  static const FbxRecord none;
  const auto found = std::ranges::find(children, child, &FbxRecord::name);
  return found == children.end() ? none : *found;
}

int fbxVersion(std::string_view bytes) {
  if (isBinaryFbx(bytes)) return qFromLittleEndian<std::int32_t>(&bytes[binaryHeaderSize - 4]);
  const QString head = toQt(bytes.substr(0, 4096));
  if (const auto match = QRegularExpression(R"(FBXVersion:\s*(\d{4}))").match(head); match.hasMatch())
    return match.captured(1).toInt();
  const auto match = QRegularExpression(R"(^\W*;.*FBX (\d)\.(\d))").match(head);
  return 1000 * match.captured(1).toInt() + 100 * match.captured(2).toInt();
}

Result<FbxRecord> parseOldFbx(std::string_view bytes) {
  FbxRecord root;
  try {
    isBinaryFbx(bytes) ? BinaryParser(bytes).readChildren(root, bytes.size(), 0) : parseText(bytes, root);
  } catch (const std::runtime_error& error) {
    return failure(std::string("it is damaged (") + error.what() + ")");
  }
  return root;
}

}  // namespace grouser
