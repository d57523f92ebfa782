#include "simcore/view/smoke.h"

#include "simcore/core/random.h"
#include "simcore/level/geometry/weapon_models.h"

namespace grouser {

void Smoke::add(const Puff& puff) {
  constexpr std::size_t most = 3000;
  while (!puffs_.empty() && (puffs_.size() >= most || puffs_.front().born + puffs_.front().life < puff.born))
    puffs_.pop_front();
  puffs_.push_back(puff);
}

void Smoke::addTrail(const Vec3& from, const Vec3& to, double seconds) {
  const int count = static_cast<int>(std::clamp(glm::distance(from, to) / 0.3, 1.0, 8.0));
  Random random(puffs_.size());
  for (int i = 0; i < count; ++i) {
    const Vec3 drift(random.uniform(-0.1, 0.1), random.uniform(0.1, 0.3), random.uniform(-0.1, 0.1));
    add({glm::mix(from, to, static_cast<double>(i) / count), drift, random.uniform(0.1, 0.17), seconds, 1.6});
  }
}

void Smoke::addExplosion(const Vec3& centre, double radius, double seconds) {
  Random random(puffs_.size());
  for (int i = 0; i < 21; ++i) {
    const Vec3 out(random.uniform(-1, 1), random.uniform(-0.4, 1), random.uniform(-1, 1));
    const int shade = i % 3;
    add({centre + out * (0.25 * radius), shade == 0 ? out * (0.4 * radius) + upward : out * radius,
         random.uniform(0.25, 0.45) * radius, seconds + (shade == 0 ? 0.15 : 0), shade == 0 ? 1.3 : 0.5, shade});
  }
}

void Smoke::addMuzzleFlash(const Vec3& muzzle, const Vec3& jet, double seconds) {
  constexpr int count = 14;
  const double size = glm::length(jet);
  Random random(puffs_.size());
  for (int i = 0; i < count; ++i) {
    const double along = (i + 0.5) / count, width = size * (0.15 + 0.5 * std::sin(pi * along));
    const Vec3 aside = Vec3(random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)) * width;
    const Vec3 place = muzzle + jet * (4 * along);
    add({place + 0.3 * aside, jet * 6.0, width, seconds - 0.01, 0.13, 5});
    if (i % 3 == 0) add({place + aside, jet * 2.0 + aside + upward * 0.5, 1.4 * width, seconds + 0.08, 0.9, 0});
  }
}

void Smoke::addFire(const Vec3& base, double width, double seconds) {
  Random random(std::llround(seconds * 1000), std::llround(base.x + base.z));
  const auto aside = [&](double reach) {
    return Vec3(random.uniform(-reach, reach), 0, random.uniform(-reach, reach));
  };
  for (const int shade : {1, 2})
    add({base + aside(0.3 * width), upward * (0.8 * width), random.uniform(0.16, 0.28) * width, seconds, 0.7, shade});
  const Vec3 breeze(0.6, 0, 0.3);
  add({base + upward * (0.4 * width) + aside(0.15 * width), upward * 2.8 + breeze + aside(0.35),
       random.uniform(0.3, 0.45) * width, seconds, 4, 3});
}

void Smoke::addDust(const Vec3& foot, double height, double seconds) {
  Random random(puffs_.size());
  const double size = std::clamp(height, 0.5, 3.0);
  for (int i = 0; i < 12; ++i) {
    const Vec3 out(random.uniform(-1, 1), random.uniform(0, 1), random.uniform(-1, 1));
    add({foot + out * (0.6 * size), out * size, random.uniform(0.3, 0.6) * size, seconds, 1.2, 4});
  }
}

void Smoke::show(Scene& scene, Id firstId, double seconds) const {
  std::array<Instance, 6> shades{{{firstId, {smokeModel()}},
                                  {{firstId.value + 1}, {flameModel(), {}, rgb(0xff8a1e)}},
                                  {{firstId.value + 2}, {flameModel(), {}, rgb(0xffd64f)}},
                                  {{firstId.value + 3}, {smokeModel(), {}, rgb(0x3a3835)}},
                                  {{firstId.value + 4}, {smokeModel(), {}, rgb(0xc9b894)}},
                                  {{firstId.value + 5}, {flashModel(), {}, rgb(0xffd98a)}}}};
  for (const Puff& puff : puffs_) {
    // The radius follows sin(pi sqrt(age)), so a puff swells quickly and shrinks slowly.
    const double age = (seconds - puff.born) / puff.life;
    if (age <= 0 || age >= 1) continue;
    shades[puff.shade].copies.push_back({puff.place + puff.drift * (age * puff.life), Quat(1, 0, 0, 0),
                                         Vec3(puff.radius * std::sin(pi * std::sqrt(age)))});
  }
  for (Instance& shade : shades) {
    if (!shade.copies.empty()) scene.put(std::move(shade));
  }
}

}  // namespace grouser
