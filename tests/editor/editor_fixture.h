#pragma once

#include <gmock/gmock.h>

#include "editor/document/document.h"
#include "editor/tools/tool.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {

/// A document, and a view of it through which a test points at places.
class EditorFixture : public testing::Test {
 protected:
  void open() { document.reset({stage.level, stage.assets}); }
  Pointer over(const Vec3& point, bool shift = false, bool control = false) const {
    return {camera, camera.project(point, {1280, 720}).value(), {1280, 720}, shift, control};
  }
  void click(Tool& tool, const Vec3& point) const {
    tool.press(over(point));
    tool.release();
  }
  static void drag(Tool& tool, const Pointer& from, const Pointer& to) {
    tool.press(from);
    Pointer now = to;
    for (int i = 1; i <= 8; ++i) {
      now.pixel = glm::mix(from.pixel, to.pixel, i / 8.0);
      tool.move(now);
    }
    tool.release();
  }
  const Level& level() const { return document.level(); }

  Stage stage;
  Document document{1};
  Camera camera{{0, 90, -70}, Vec3(0)};
};

}  // namespace grouser
