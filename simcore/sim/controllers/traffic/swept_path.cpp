// A unit's pivot follows its lead along a tractrix: it always moves straight toward the lead, at a fixed distance.
#include "simcore/sim/controllers/traffic/swept_path.h"

#include <cassert>

namespace grouser {
namespace {

/// The furthest that a driver steers outside the lane's centre, in metres.
constexpr double widestSwing = 2;
/// A vehicle that cuts in by less than this many metres stays within any lane.
constexpr double slightCut = 0.2;

double curvatureAlong(const RoadNetwork& network, const Route& route, double ahead) {
  const LanePlace place = route.placeAt(ahead);
  const std::vector<float>& curvatures = network.lanes[place.lane].curvatures;
  const double cell = place.distance / Lane::bendSpacing - 0.5;
  if (cell < -0.5 || cell > static_cast<double>(curvatures.size()) - 0.5) return 0;
  const double inside = std::clamp(cell, 0.0, static_cast<double>(curvatures.size() - 1));
  const auto first = static_cast<std::size_t>(inside);
  return glm::mix<double>(curvatures[first], curvatures[std::min(first + 1, curvatures.size() - 1)],
                          glm::fract(inside));
}

}  // namespace

void Train::add(const Unit& unit) {
  if (count < capacity) {
    units[count++] = unit;
  } else {
    units.back().tail += std::min(unit.hitch - unit.lever + unit.tail - units.back().tail, 0.0);
  }
}

double Train::length() const {
  assert(count > 0);
  double pivot = 0;
  for (int i = 1; i < count; ++i) pivot += units[i].hitch - units[i].lever;
  return units[0].nose - pivot - units[count - 1].tail;
}

double Train::effectiveLever() const {
  double square = 0;
  for (int i = 0; i < count; ++i) square += units[i].lever * units[i].lever - units[i].hitch * units[i].hitch;
  return std::sqrt(std::max(square, 0.0));
}

/// With curvature k, the wheels cut in by k lever² / 2, and the nose swings out by k (nose² − lever²) / 2.
double Train::swingPerCurvature() const {
  const double noseSwing = units[0].nose * units[0].nose - units[0].lever * units[0].lever;
  return std::max(std::pow(effectiveLever(), 2) - noseSwing, 0.0) / 4;
}

Vec3 steeredPoint(const RoadNetwork& network, const Route& route, const Train& train, double ahead,
                  const Swerve& swerve) {
  const Vec3 point = route.pointAt(network, ahead, swerve);
  const double swing = train.swingPerCurvature();
  if (swing == 0) return point;
  // The curvature is averaged with a triangular window about as long as the train, since the wheels cut in gradually.
  constexpr int reach = 4;
  const double stride = 0.2 * train.effectiveLever();
  double curvature = 0;
  for (int i = -reach; i <= reach; ++i)
    curvature += curvatureAlong(network, route, ahead + i * stride) * (reach + 1 - std::abs(i));
  const double offset = std::clamp(-swing * curvature / ((reach + 1) * (reach + 1)), -widestSwing, widestSwing);
  if (offset == 0) return point;
  const Vec3 along = flat(route.pointAt(network, ahead + 1, {}) - route.pointAt(network, ahead - 1, {}));
  return point + leftOf(unitOr(along, forward)) * offset;
}

Passability::Passability(std::shared_ptr<const CompiledRoads> roads, const Train& train, const TurningLimit& turning,
                         SweepClass sweep)
    : roads_(std::move(roads)), train_(train), turning_(turning), sweep_(sweep) {
  const std::vector<Lane>& lanes = roads_->network.lanes;
  for (int lane = 0; lane < std::ssize(lanes); ++lane) {
    // Connectors come after the lanes that they join.
    const Fit own = measure(lane);
    fits_.push_back(lanes[lane].isConnector() ? std::min(own, fits_.at(lanes[lane].next[0])) : own);
  }
  markTraps();
}

Fit Passability::of(const Turn& turn) const {
  return of(std::ranges::max(turn.connectors, {}, [&](int connector) { return of(connector); }));
}

Fit Passability::measure(int index) const {
  const RoadNetwork& network = roads_->network;
  const Lane& lane = network.lanes[index];
  if (!turning_.allows(lane)) return Fit::TooTight;
  if (lane.tightest * std::pow(train_.effectiveLever(), 2) / 2 < slightCut) return Fit::Fits;
  if (!lane.isConnector()) return staysOnRoad(Route({index, 0}), 0, lane.path.length()) ? Fit::Fits : Fit::Overruns;
  Route route({lane.from, 0});
  route.append(network, index);
  route.append(network, lane.next[0]);
  const double end = std::min(route.legs[2].start + 1.5 * train_.length(), route.endOf(network, 2));
  return staysOnRoad(route, route.legs[1].start - train_.effectiveLever(), end) ? Fit::Fits : Fit::Overruns;
}

/// Draws the train along a route, between two readings of the odometer, and tests its wheels and corners on the way.
bool Passability::staysOnRoad(const Route& route, double from, double to) const {
  constexpr double stride = 0.5;
  constexpr int stridesPerTest = 3;
  // Beyond this angle between two units, a trailer meets the cab.
  const double jackknife = std::cos(glm::radians(80.0));
  const RoadNetwork& network = roads_->network;
  const auto guideAt = [&](double odometer) { return steeredPoint(network, route, train_, odometer, {}); };
  const Vec3 heading = unitOr(flat(guideAt(from + stride) - guideAt(from)), forward);
  std::array<Vec3, Train::capacity> pivots{};
  for (int i = 0; i < train_.count; ++i)
    pivots[i] = (i == 0 ? guideAt(from) : pivots[i - 1]) + heading * (train_.units[i].hitch - train_.units[i].lever);
  for (int step = 0; from + step * stride <= to; ++step) {
    Vec3 lead = guideAt(from + step * stride);
    double leadAlong = from + step * stride;
    Vec3 before = heading;
    for (int i = 0; i < train_.count; ++i) {
      const Train::Unit& unit = train_.units[i];
      lead += before * unit.hitch;
      leadAlong += unit.hitch - unit.lever;
      const Vec3 ahead = unit.lever > 0.1 ? unitOr(flat(lead - pivots[i]), before)
                                          : unitOr(flat(guideAt(leadAlong + stride) - lead), before);
      pivots[i] = lead - ahead * unit.lever;
      if (i > 0 && glm::dot(ahead, before) < jackknife) return false;
      for (const double side : {-unit.halfWidth, unit.halfWidth}) {
        const auto hasRoom = [&](double along, bool isWheel) {
          return hasRoomAt(route, pivots[i] + ahead * along + leftOf(ahead) * side, leadAlong + along, isWheel);
        };
        if (step % stridesPerTest == 0 && !(hasRoom(0, true) && hasRoom(unit.nose, false) &&
                                            hasRoom(unit.tail, false) && (i > 0 || hasRoom(unit.lever, true))))
          return false;
      }
      lead = pivots[i];
      before = ahead;
    }
  }
  return true;
}

/// Whether a wheel or a corner may be at a point, which is near the odometer's reading `along`.
bool Passability::hasRoomAt(const Route& route, const Vec3& point, double along, bool isWheel) const {
  constexpr double search = 8;
  // Half the width of a vehicle in the next lane, with a little to spare.
  constexpr double neighbour = 1.3;
  // A wheel's middle lies about this far inside the body's side.
  constexpr double wheelInset = 0.3;
  const RoadNetwork& network = roads_->network;
  LanePlace place;
  double apart = infinity;
  for (int leg = 0; leg < std::ssize(route.legs); ++leg) {
    const Path& path = network.lanes[route.legs[leg].lane].path;
    const double guess = along - route.legs[leg].start;
    if (guess < -search || guess > path.length() + search) continue;
    const double distance = path.nearest(point, guess - search, guess + search);
    if (levelDistance(path.at(distance), point) >= apart) continue;
    apart = levelDistance(path.at(distance), point);
    place = {route.legs[leg].lane, distance};
  }
  const Lane& lane = network.lanes[place.lane];
  const bool isBeyondRoute = !lane.isConnector() && (place.distance <= 0 || place.distance >= lane.path.length());
  if (apart == infinity || isBeyondRoute) return true;
  const Way& way = network.ways[lane.way];
  if (lane.isConnector()) {
    if (!network.junctions[lane.junction].turning && apart > conflictReach(sweep_) - neighbour) return false;
  } else {
    const Stretch& stretch = network.stretches[way.stretch];
    const double share = place.distance / lane.path.length();
    const double width = stretch.sectionAt((way.backward ? 1 - share : share) * stretch.centre.length()).laneWidth;
    if (apart > std::max(width - neighbour, train_.units[0].halfWidth + slightCut)) return false;
  }
  if (!isWheel || apart < lane.width / 2 || !lane.isPaved) return true;
  const Vec3 centre = lane.path.at(place.distance);
  const Vec3 wheel = centre + flat(point - centre) * (1 - wheelInset / apart);
  return roads_->land.pavement->heightAt(wheel, 1.5, 1.5).has_value();
}

/// Repeatedly marks the turns into ways that have no good turn out.
void Passability::markTraps() {
  const RoadNetwork& network = roads_->network;
  std::vector<std::vector<int>> feeders(network.ways.size());
  std::vector<int> open;
  for (int way = 0; way < std::ssize(network.ways); ++way) {
    for (const Turn& turn : network.ways[way].turns)
      feeders[turn.to].insert(feeders[turn.to].end(), turn.connectors.begin(), turn.connectors.end());
    open.push_back(way);
  }
  while (!open.empty()) {
    const int way = open.back();
    open.pop_back();
    const std::vector<Turn>& turns = network.ways[way].turns;
    if (turns.empty() || std::ranges::any_of(turns, [&](const Turn& turn) { return of(turn) == Fit::Fits; })) continue;
    for (const int connector : feeders[way]) {
      if (fits_[connector] != Fit::Fits) continue;
      fits_[connector] = Fit::LeadsToTrap;
      open.push_back(network.lanes[connector].way);
    }
  }
}

}  // namespace grouser
