// The weighing of clues to a vehicle's front.
#include "importers/rigging/heading.h"

#include <algorithm>

#include <gtest/gtest.h>

#include "simcore/level/geometry/primitives.h"

namespace grouser {
namespace {

TEST(Heading, AModelWithNoHullLeftPointsTheUsualWay) {
  Survey survey(*unitShape(Shape::Box)->model);
  std::ranges::fill(survey.roles, NodeRole{Role::Turret});
  for (const double usual : {1, -1}) EXPECT_GT(weighHeading(survey, usual).votes * usual, 0);
}

}  // namespace
}  // namespace grouser
