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

QRect LabelView::paint(const std::string& text, int pixels) {
  if (const auto found = places_.find({text, pixels}); found != places_.end()) return found->second;
  QFont font;
  font.setPixelSize(qRound(pixels * pixelScale_));
  font.setStyleStrategy(QFont::NoSubpixelAntialias);
  const QFontMetrics metrics(font);
  const QString shown =
      metrics.elidedText(QString::fromStdString(text).simplified(), Qt::ElideMiddle, qRound(48 * pixels * pixelScale_));
  const QSize size(std::min(metrics.horizontalAdvance(shown) + qRound(8 * pixelScale_), sheet_.width()),
                   metrics.height() + 2);
  if (cursor_.x() + size.width() > sheet_.width()) cursor_ = {0, cursor_.y() + std::exchange(rowHeight_, 0)};
  rowHeight_ = std::max(rowHeight_, size.height());
  if (cursor_.y() + size.height() > sheet_.height()) return {};
  const QRect place(std::exchange(cursor_, cursor_ + QPoint(size.width(), 0)), size);
  QPainter painter(&sheet_);
  painter.fillRect(place, Qt::black);
  painter.setFont(font);
  painter.setPen(Qt::white);
  painter.drawText(place, Qt::AlignCenter, shown);
  changed_ = true;
  return places_[{text, pixels}] = place;
}

bool LabelView::show(const Frame& frame, const ViewVolumes& view, double pixelScale) {
  constexpr std::size_t most = 80;
  struct Shown {
    Vec4f rect;
    Vec2f texel;
    Vec3f colour;
  };
  if (std::exchange(pixelScale_, pixelScale) != pixelScale || cursor_.y() > sheet_.height() - 160 * pixelScale) {
    places_.clear();
    cursor_ = {};
  }
  std::vector<Label> sorted = frame.labels;
  std::ranges::stable_sort(sorted, {}, [&](const Label& label) { return glm::distance(label.point, view.camera.eye); });
  std::vector<QRect> taken;
  std::vector<Shown> shown;
  const auto add = [&](const QRect& rect, const QRect& place, Colour colour) {
    taken.push_back(rect);
    shown.push_back(
        {Vec4f(rect.x(), rect.y(), rect.width(), rect.height()), Vec2f(place.x(), place.y()), colour.vector()});
  };
  const std::array anchors{Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1), Vec2(0.5, 1), Vec2(0.5, 0.5), Vec2(0.5, 0)};
  std::array<double, anchors.size()> stacked{};
  // The captions in the centre stack downward, and are centred as one block.
  double centreHeight = 0;
  for (const Caption& caption : frame.captions) {
    if (caption.place == Caption::Centre) centreHeight += paint(caption.text, caption.pixels).height() + 1;
  }
  for (const Caption& caption : frame.captions) {
    const QRect place = paint(caption.text, caption.pixels);
    const Vec2& anchor = anchors[caption.place];
    const Vec2 size(place.width(), place.height());
    const Vec2 inset(10 * pixelScale, 10 * pixelScale + stacked[caption.place]);
    Vec2 corner = glm::mix(inset, view.screen - size - inset, anchor);
    if (caption.place == Caption::Centre) corner.y = (view.screen.y - centreHeight) / 2 + stacked[caption.place];
    stacked[caption.place] += size.y + 1;
    add({QPoint(qRound(corner.x), qRound(corner.y)), place.size()}, place, caption.colour);
  }
  for (const Label& label : sorted) {
    const std::optional<Vec2> seen = view.camera.project(label.point, view.screen);
    if (shown.size() >= most || !seen || glm::clamp(*seen, Vec2(0), view.screen) != *seen) continue;
    const QRect place = paint(label.text, 12);
    const QRect rect(QPoint(qRound(seen->x) - place.width() / 2, qRound(seen->y - 8 * pixelScale) - place.height()),
                     place.size());
    if (place.isEmpty() || std::ranges::any_of(taken, [&](const QRect& other) { return other.intersects(rect); }))
      continue;
    add(rect, place, label.colour);
  }
  if (changed_)
    fillTexture(*texture_, sheet_.width(), sheet_.height(),
                {reinterpret_cast<const char*>(sheet_.constBits()), sheet_.sizeInBytes()});
  if (!shown.empty()) buffer_->setData(bytesOf(shown));
  setDrawn(*drawing_, static_cast<int>(shown.size()));
  return std::exchange(changed_, false);
}

}  // namespace grouser
