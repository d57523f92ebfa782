// The inspector's line edit, whose number can also be changed by dragging.
#pragma once

#include <QLineEdit>
#include <functional>
#include <optional>

namespace grouser {

/// Undo and Esc act on the text while it has uncommitted changes. Otherwise they pass to the window.
class FieldLine : public QLineEdit {
 public:
  struct Dragging {
    double min = 0;
    double max = 0;
    bool isWhole = false;
    double perPixel = 0;  ///< Zero picks a step from the number's magnitude.
    std::function<void(bool begins)> tell;
  };

  /// Lets a sideways drag change the number while the box lacks the focus. Shift makes the steps finer.
  void allowDragging(Dragging dragging);

 protected:
  bool event(QEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

 private:
  std::optional<Dragging> dragging_;
  std::optional<double> pressedAt_;
  double start_ = 0;
  bool moved_ = false;
};

}  // namespace grouser
