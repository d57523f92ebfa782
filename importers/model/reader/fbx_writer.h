// Writes the text form of FBX 7, for the conversion from FBX 6.
#pragma once

#include <span>
#include <string>
#include <utility>

#include "importers/model/reader/fbx_records.h"

namespace grouser {

/// Accumulates the text of one file. Connections are kept apart, since they form its last section.
class FbxWriter {
 public:
  static std::string quoted(std::string text);

  /// Begins an object and returns its id. `name` has the form "Model::hull".
  int openObject(const std::string& type, const std::string& name, const std::string& kind = {});
  void open(const std::string& head) { text_ += head + " {\n"; }
  void close() { text_ += "}\n"; }
  void line(const std::string& text) { text_ += text + '\n'; }
  void array(const std::string& name, std::span<const double> numbers);

  /// Writes an FBX 6 record, converting its arrays and properties to their FBX 7 form.
  void copy(const FbxRecord& record);

  /// Connects `child` to the object `parent`, or to that object's `property` if one is named.
  void connect(int child, int parent, const std::string& property = {});

  /// Returns all the text written, followed by the Connections section.
  std::string finish() { return std::move(text_) + "Connections: {\n" + connections_ + "}\n"; }

 private:
  void append(std::span<const double> numbers);
  void copyProperty(const FbxRecord& property);

  std::string text_;
  std::string connections_;
  int lastId_ = 0;
};

}  // namespace grouser
