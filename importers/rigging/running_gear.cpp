#include "importers/rigging/running_gear.h"

#include <algorithm>

#include "importers/rigging/tracks.h"
#include "importers/rigging/wheels.h"

namespace grouser {

Evidence weighTracks(Survey& survey, WheelSource source, bool& hasBelts) {
  constexpr double crowdedSpacing = 2.7;  // In radii.
  chooseUpperWheels(survey);
  hasBelts = findTracks(survey);
  const auto axles = static_cast<double>(survey.axlePlaces().size());
  Evidence evidence;
  evidence.add(Feature::MostHaveWheels);
  evidence.add(Feature::Belt, hasBelts || source == WheelSource::Rails);
  evidence.add(Feature::RaisedEnds, hasRaisedEnds(survey));
  evidence.add(Feature::CrowdedWheels, axles >= 5 && survey.gear.size().z < crowdedSpacing * survey.radius * axles);
  evidence.add(Feature::FewAxles, axles <= 2);
  evidence.add(Feature::NamedTracked,
               survey.isTitled({"tank", "panzer", "bulldozer", "dozer", "excavator", "tracked"}));
  evidence.add(Feature::NamedWheeled,
               survey.isTitled({"car", "truck", "lorry", "bus", "van", "jeep", "kart", "buggy", "taxi"}));
  return evidence;
}

std::optional<double> findHalfTrack(Survey& survey) {
  const std::vector<double> places = survey.axlePlaces();
  if (places.size() < 3) return {};
  for (const double end : {1, -1}) {
    const double last = end > 0 ? places.front() : places.back();
    const double next = end > 0 ? places[1] : places.rbegin()[1];
    // The sprocket lies in this gap.
    if (std::abs(last - next) < 3 * survey.radius) continue;
    const std::vector<WheelStation> all = survey.stations;
    const auto isAtEnd = [&](const WheelStation& station) {
      return end * (station.disc.hub.z - last) > -survey.radius;
    };
    std::erase_if(survey.stations, isAtEnd);
    // The belt's wheels stand on it, a little higher than the tyres.
    double lift = infinity;
    for (const WheelStation& station : survey.stations)
      lift = std::min(lift, station.road ? station.bottom() : infinity);
    const auto raise = [&](double height) {
      survey.move(Transform{upward * height}.matrix());
      for (WheelStation& station : survey.stations) station.disc.hub.y += height;
    };
    raise(-lift);
    chooseUpperWheels(survey);
    const bool isFound = findTracks(survey);
    raise(lift);
    if (!isFound) survey.stations.clear();
    std::ranges::copy_if(all, std::back_inserter(survey.stations),
                         [&](const WheelStation& station) { return !isFound || (station.road && isAtEnd(station)); });
    if (isFound) return end;
  }
  return {};
}

std::size_t steeredAxles(const std::vector<double>& places) {
  const auto gapBefore = [&](std::size_t axle) { return places[axle - 1] - places[axle]; };
  std::size_t steered = places.size() / 2;
  for (std::size_t i = 1; i < places.size() / 2; ++i) {
    if (gapBefore(i) > 1.3 * gapBefore(steered)) steered = i;
  }
  // With three axles, steer the second too unless the rear two are close: two fixed axles far apart scrub.
  return places.size() == 3 && gapBefore(2) > 0.7 * gapBefore(1) ? 2 : steered;
}

}  // namespace grouser
