#include "simcore/sim/controllers/character/animator.h"

#include <array>
#include <optional>
#include <vector>

#include "simcore/sim/state/input.h"

namespace grouser {

void Animator::step(const HumanoidRig& humanoid, double speed, bool grounded) {
  constexpr double blendRate = 6;
  gait_.seconds += stepSeconds;
  airborne_ = grounded ? 0 : airborne_ + stepSeconds;
  gait_.falling = moveToward(gait_.falling, airborne_ > 0.12 ? 1 : 0, blendRate * stepSeconds);
  if (!humanoid.walk.clip) return;
  // Blending walk and run makes the feet slide a little, so the blend covers only a narrow band of speeds. Outside that
  // band one clip plays alone, faster or slower.
  const double slow = humanoid.walk.speed;
  const double fast = std::max(humanoid.run.speed, 1.2 * slow);
  gait_.going = moveToward(gait_.going, std::min(speed / (0.2 * slow), 1.0), blendRate * stepSeconds);
  gait_.running =
      moveToward(gait_.running, glm::smoothstep(glm::mix(slow, fast, 0.3), glm::mix(slow, fast, 0.5), speed),
                 blendRate * stepSeconds);
  const double stride =
      glm::mix(humanoid.walk.stride(), humanoid.run.stride(), gait_.running) * std::max(gait_.going, 0.5);
  gait_.strides += speed * stepSeconds / stride;
}

}  // namespace grouser
