#pragma once

#include <QLineEdit>
#include <functional>
#include <optional>

namespace grouser {

/// A box of the inspector. Undo and Esc are for the typing while there is any, and for the window otherwise.
class FieldLine : public QLineEdit {
 public:
  struct Dragging {
    double min = 0;
    double max = 0;
    bool isWhole = false;
    double perPixel = 0;  ///< Zero suits it to the number.
    std::function<void(bool begins)> tell;
  };

  /// While it lacks the keyboard, a drag sideways changes its number: finely with Shift.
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
