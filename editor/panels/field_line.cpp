#include "editor/panels/field_line.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <algorithm>
#include <cmath>
#include <utility>

#include "importers/files/files.h"
#include "simcore/core/text.h"

namespace grouser {

void FieldLine::allowDragging(Dragging dragging) {
  dragging_ = std::move(dragging);
  setFocusPolicy(Qt::TabFocus);  // A click gives the focus on release instead, and only if it was not a drag.
  setCursor(Qt::SizeHorCursor);
}

bool FieldLine::event(QEvent* event) {
  if (dragging_ && (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut))
    setCursor(hasFocus() ? Qt::IBeamCursor : Qt::SizeHorCursor);
  if (event->type() == QEvent::Hide && pressedAt_ && std::exchange(moved_, false)) dragging_->tell(false);
  const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
  const auto* key = isKey ? static_cast<QKeyEvent*>(event) : nullptr;
  if (key && !isModified() && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))) return false;
  if (event->type() != QEvent::KeyPress || key->key() != Qt::Key_Escape || !isModified())
    return QLineEdit::event(event);
  while (isUndoAvailable()) undo();
  setModified(false);
  return true;
}

void FieldLine::mousePressEvent(QMouseEvent* event) {
  if (!dragging_ || hasFocus() || event->button() != Qt::LeftButton) return QLineEdit::mousePressEvent(event);
  pressedAt_ = event->globalPosition().x();
  start_ = parseNumber((text().isEmpty() ? placeholderText().section(' ', -1) : text()).toStdString()).value_or(0);
  moved_ = false;
}

void FieldLine::mouseMoveEvent(QMouseEvent* event) {
  if (!pressedAt_) return QLineEdit::mouseMoveEvent(event);
  const double pixels = event->globalPosition().x() - *pressedAt_;
  if (!moved_ && std::abs(pixels) < 4) return;
  if (!std::exchange(moved_, true)) dragging_->tell(true);
  const double suited = std::pow(10, std::floor(std::log10(std::max(std::abs(start_), 1.0)))) / 100;
  const double step =
      (dragging_->perPixel > 0 ? dragging_->perPixel : suited) * (event->modifiers() & Qt::ShiftModifier ? 0.1 : 1);
  const double value = start_ + pixels * (dragging_->isWhole ? std::max(step, 0.1) : step);
  setText(toQt(formatNumber(std::clamp(value, dragging_->min, dragging_->max), dragging_->isWhole ? 0 : 4)));
  setModified(true);
  Q_EMIT editingFinished();
}

void FieldLine::mouseReleaseEvent(QMouseEvent* event) {
  if (!std::exchange(pressedAt_, {})) return QLineEdit::mouseReleaseEvent(event);
  if (std::exchange(moved_, false)) return dragging_->tell(false);
  activateWindow();
  setFocus(Qt::MouseFocusReason);
  selectAll();
}

}  // namespace grouser
