#include "simcore/level/roads/path.h"

#include "simcore/core/prefetch.h"

namespace grouser {

Path::Path(const std::vector<Vec3>& points) {
  for (const Vec3& point : points) {
    const double step = points_.empty() ? 0 : levelDistance(points_.back(), point);
    if (!points_.empty() && step < 0.01) continue;
    distances_.push_back(length_ += step);
    points_.push_back(point);
  }
}

/// Points are spaced about evenly, so this is the right piece or one near it.
std::size_t Path::guessPiece(double distance) const {
  const auto last = static_cast<double>(distances_.size() - 2);
  const double share = distance / length_;
  return share > 0 ? static_cast<std::size_t>(std::min(share * (last + 1), last)) : 0;
}

void Path::prefetch(double from, double to) const {
  const std::size_t first = guessPiece(from);
  const std::size_t count = guessPiece(to) + 2 - first;
  grouser::prefetch(&points_[first], count * sizeof(Vec3));
  grouser::prefetch(&distances_[first], count * sizeof(double));
}

std::size_t Path::pieceAt(double distance) const {
  const std::size_t last = distances_.size() - 2;
  std::size_t guess = guessPiece(distance);
  for (int tries = 0; tries < 6; ++tries) {
    const bool before = guess > 0 && distance < distances_[guess];
    if (!before && (guess == last || distance < distances_[guess + 1])) return guess;
    before ? --guess : ++guess;
  }
  return std::upper_bound(distances_.begin() + 1, distances_.end() - 1, distance) - distances_.begin() - 1;
}

Vec3 Path::at(double distance) const {
  const std::size_t i = pieceAt(distance);
  return glm::mix(points_[i], points_[i + 1], (distance - distances_[i]) / (distances_[i + 1] - distances_[i]));
}

Vec3 Path::directionAt(double distance) const {
  const std::size_t i = pieceAt(distance);
  return glm::normalize(flat(points_[i + 1] - points_[i]));
}

double Path::curvatureAt(double distance) const {
  const double reach = std::min(2.0, length() / 2);
  const double middle = std::clamp(distance, reach, std::max(reach, length() - reach));
  const Vec3 here = at(middle);
  return turnBetween(here - at(middle - reach), at(middle + reach) - here) / reach;
}

double Path::nearest(const Vec3& point, double from, double to) const {
  double best = infinity;
  double result = 0;
  for (std::size_t i = pieceAt(from), last = pieceAt(to); i <= last; ++i) {
    const double t = nearestFraction(flat(points_[i]), flat(points_[i + 1]), flat(point));
    const Vec3 offset = flat(glm::mix(points_[i], points_[i + 1], t) - point);
    if (glm::dot(offset, offset) >= best) continue;
    best = glm::dot(offset, offset);
    result = t >= 1 ? distances_[i + 1] : glm::mix(distances_[i], distances_[i + 1], t);
  }
  return result;
}

Path Path::part(double from, double to) const {
  constexpr double sliver = 0.2;
  const auto wrapped = [&](double distance) { return at(distance > length() + 1e-6 ? distance - length() : distance); };
  std::vector<Vec3> points{wrapped(from)};
  for (const double lap : {0.0, length()}) {
    for (std::size_t i = pieceAt(from - lap); i < points_.size() && distances_[i] + lap < to - sliver; ++i) {
      if (distances_[i] + lap > from + sliver) points.push_back(points_[i]);
    }
  }
  points.push_back(wrapped(to));
  return Path(points);
}

}  // namespace grouser
