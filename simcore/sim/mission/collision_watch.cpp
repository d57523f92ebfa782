#include "simcore/sim/mission/collision_watch.h"

namespace grouser {

void CollisionWatch::step(double seconds, std::vector<Event>& events) {
  // In m/s within one step. That is 3 g, which neither gravity nor brakes give.
  constexpr double leastJolt = 0.5;
  constexpr double quietSeconds = 0.5;
  constexpr std::size_t mostPairs = 256;  // A collapsing pile would otherwise cost the square of its size.
  std::erase_if(state, [&](const auto& entry) { return seconds - entry.second > quietSeconds; });
  const std::size_t before = events.size();
  const auto test = [&](const Body& a, const Body& b, const Vec3& point) {
    const auto actorOf = [&](const Body& body) { return body.moves() ? world_.actors.find(body.id) : nullptr; };
    const auto joltOf = [](const Actor* actor) {
      return actor ? glm::distance(actor->body->velocity(), actor->state.velocity) : 0;
    };
    const Actor* first = actorOf(a);
    const Actor* second = actorOf(b);
    const double jolt = std::max(joltOf(first), joltOf(second));
    const std::pair<Id, Id> pair = std::minmax(a.id, b.id);
    if (jolt < leastJolt || state.size() == mostPairs ||
        std::ranges::find(state, pair, &State::value_type::first) != state.end())
      return;
    state.emplace_back(pair, seconds);
    // The subject is a vehicle if either is one, and of two, the faster.
    const auto rank = [](const Actor* actor) {
      return std::pair(actor && actor->controller, actor ? glm::length(actor->state.velocity) : -1);
    };
    const auto [subject, other] = rank(first) > rank(second) ? std::pair(a.id, b.id) : std::pair(b.id, a.id);
    events.push_back({EventKind::Collided, subject,
                      world_.level.entity(other) ? other : (other == a.id ? a : b).setup().owner, point, jolt});
  };
  world_.physics.visitPressedPairs(std::cref(test));
  std::sort(events.begin() + static_cast<std::ptrdiff_t>(before), events.end(),
            [](const Event& a, const Event& b) { return std::tie(a.subject, a.other) < std::tie(b.subject, b.other); });
}

}  // namespace grouser
