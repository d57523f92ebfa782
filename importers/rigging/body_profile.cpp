#include "importers/rigging/body_profile.h"

#include <algorithm>
#include <numeric>

#include "importers/rigging/depth_map.h"

namespace grouser {

BodyProfile::BodyProfile(const Survey& survey) {
  constexpr int slices = 80;
  std::vector<int> body = survey.visible();
  std::erase_if(body, [&](int island) {
    return survey.roles[island].role == Role::Turret || survey.roles[island].role == Role::Gun;
  });
  bounds = survey.boundsOf(body);
  bounds.add(survey.gear);
  const DepthMap plan(survey, body, fromAbove, slices);
  for (int z = 0; z < plan.size().x; ++z) {
    std::vector<double> middle;
    double bottom = bounds.high.y;
    double reach = 0;
    double upperReach = 0;
    for (int x = 0; x < plan.size().y; ++x) {
      if (plan.isEmpty(z, x)) continue;
      const double out = std::abs(plan.placeOf(z, x).y);
      if (out < 0.3 * survey.gear.size().x) middle.push_back(plan.greatest(z, x));
      bottom = std::min(bottom, plan.least(z, x));
      reach = std::max(reach, out);
      if (plan.greatest(z, x) > 2.2 * survey.radius) upperReach = std::max(upperReach, out);
    }
    tops.push_back(percentile(middle, 0.5));
    bottoms.push_back(bottom);
    widths.push_back(2 * reach + plan.cell());
    upperWidths.push_back(2 * upperReach);
  }
  height = std::max(percentile(tops, 0.92), survey.gear.high.y);
  width = percentile(widths, 0.8);
}

double BodyProfile::meanFrom(const std::vector<double>& list, double sign, double from, double to) {
  const auto count = static_cast<double>(list.size());
  const auto first = std::min<long>(std::lround((sign < 0 ? from : 1 - to) * count), std::ssize(list) - 1);
  const auto end = std::max<long>(std::lround((sign < 0 ? to : 1 - from) * count), first + 1);
  return std::accumulate(list.begin() + first, list.begin() + end, 0.0) / static_cast<double>(end - first);
}

}  // namespace grouser
