#include "editor/viewport/label_view.h"

#include <QPainter>
#include <utility>

#include <Qt3DRender/QTexture>

namespace grouser {

LabelView::LabelView(Effects& effects, Qt3DCore::QEntity& root, Qt3DCore::QGeometry* quad)
    : texture_(new Qt3DRender::QTexture2D(&root)), buffer_(new GpuBuffer(&root)) {
  addAttributes(*quad, buffer_, {{"instanceRect", 4}, {"instanceTexel", 2}, {"instanceColour", 3}}, true);
  drawing_ = addDrawing(root, quad, 6, effects.get("label", Pass::Text), {new GpuParameter("sheet", texture_, &root)});
  sheet_.fill(Qt::black);
  fillTexture(*texture_, sheet_.width(), sheet_.height(),
              {reinterpret_cast<const char*>(sheet_.constBits()), sheet_.sizeInBytes()});
}

QRect LabelView::paint(const std::string& text) {
  if (const auto found = places_.find(text); found != places_.end()) return found->second;
  QFont font;
  font.setPixelSize(qRound(12 * pixelScale_));
  font.setStyleStrategy(QFont::NoSubpixelAntialias);
  const QFontMetrics metrics(font);
  const QString shown =
      metrics.elidedText(QString::fromStdString(text).simplified(), Qt::ElideMiddle, qRound(260 * pixelScale_));
  const QSize size(std::min(metrics.horizontalAdvance(shown) + qRound(8 * pixelScale_), sheet_.width()),
                   metrics.height() + 2);
  if (cursor_.x() + size.width() > sheet_.width()) cursor_ = {0, cursor_.y() + size.height()};
  if (cursor_.y() + size.height() > sheet_.height()) return {};
  const QRect place(std::exchange(cursor_, cursor_ + QPoint(size.width(), 0)), size);
  QPainter painter(&sheet_);
  painter.fillRect(place, Qt::black);
  painter.setFont(font);
  painter.setPen(Qt::white);
  painter.drawText(place, Qt::AlignCenter, shown);
  changed_ = true;
  return places_[text] = place;
}

bool LabelView::show(const std::vector<Label>& labels, const ViewVolumes& view, double pixelScale) {
  constexpr std::size_t most = 80;
  struct Shown {
    Vec4f rect;
    Vec2f texel;
    Vec3f colour;
  };
  if (std::exchange(pixelScale_, pixelScale) != pixelScale || cursor_.y() > sheet_.height() - 40 * pixelScale) {
    places_.clear();
    cursor_ = {};
  }
  std::vector<Label> sorted = labels;
  std::ranges::stable_sort(sorted, {}, [&](const Label& label) { return glm::distance(label.point, view.camera.eye); });
  std::vector<QRect> taken;
  std::vector<Shown> shown;
  for (const Label& label : sorted) {
    const std::optional<Vec2> seen = view.camera.project(label.point, view.screen);
    if (shown.size() == most || !seen || glm::clamp(*seen, Vec2(0), view.screen) != *seen) continue;
    const QRect place = paint(label.text);
    const QRect rect(QPoint(qRound(seen->x) - place.width() / 2, qRound(seen->y - 8 * pixelScale) - place.height()),
                     place.size());
    if (place.isEmpty() || std::ranges::any_of(taken, [&](const QRect& other) { return other.intersects(rect); }))
      continue;
    taken.push_back(rect);
    shown.push_back(
        {Vec4f(rect.x(), rect.y(), rect.width(), rect.height()), Vec2f(place.x(), place.y()), label.colour.vector()});
  }
  if (changed_)
    fillTexture(*texture_, sheet_.width(), sheet_.height(),
                {reinterpret_cast<const char*>(sheet_.constBits()), sheet_.sizeInBytes()});
  if (!shown.empty()) buffer_->setData(bytesOf(shown));
  setDrawn(*drawing_, static_cast<int>(shown.size()));
  return std::exchange(changed_, false);
}

}  // namespace grouser
