// Built-in models of traffic lights and road signs. Each stands on the origin and faces -Z, toward traffic that drives
// along +Z.
#pragma once

#include <memory>

#include "simcore/level/roads/signals.h"
#include "simcore/view/scene.h"

namespace grouser {

const std::shared_ptr<const RiggedModel>& signalHead(Light lit);
const std::shared_ptr<const RiggedModel>& stopSign();
const std::shared_ptr<const RiggedModel>& giveWaySign();

}  // namespace grouser
