#pragma once

#include <span>
#include <string>
#include <utility>

#include "importers/model/reader/fbx_records.h"

namespace grouser {

/// Writes the text form of FBX 7.
class FbxWriter {
 public:
  static std::string quoted(std::string text);

  /// Begins an object, and returns its id. `name` is as in "Model::hull".
  int openObject(const std::string& type, const std::string& name, const std::string& kind = {});
  void open(const std::string& head) { text_ += head + " {\n"; }
  void close() { text_ += "}\n"; }
  void line(const std::string& text) { text_ += text + '\n'; }
  void array(const std::string& name, std::span<const double> numbers);

  /// A record of version 6, with its arrays and properties in the form that version 7 gives them.
  void copy(const FbxRecord& record);

  /// To the parent's property, if one is named.
  void connect(int child, int parent, const std::string& property = {});

  /// All that was written, and then the connections.
  std::string finish() { return std::move(text_) + "Connections: {\n" + connections_ + "}\n"; }

 private:
  void append(std::span<const double> numbers);
  void copyProperty(const FbxRecord& property);

  std::string text_;
  std::string connections_;
  int lastId_ = 0;
};

}  // namespace grouser
