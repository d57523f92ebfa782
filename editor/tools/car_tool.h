// The Place Car tool, which puts a traffic car in the clicked lane.
#pragma once

#include "editor/tools/tool.h"

namespace grouser {

class CarTool : public Tool {
 public:
  using Tool::Tool;

  void press(const Pointer& pointer) override;
  std::string hint() const override {
    return "Click a road to place a car on it. It is the sample car, unless a wheeled model is selected.";
  }
};

}  // namespace grouser
