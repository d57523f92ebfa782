#include "editor/export/model_report.h"

#include "simcore/core/text.h"

namespace grouser {
namespace {

double tidy(double metres) { return std::round(metres * 1e6) / 1e6 + 0.0; }
Json tidyJson(const Vec3& vector) { return Json::array({tidy(vector.x), tidy(vector.y), tidy(vector.z)}); }

std::string wheelText(const Chassis& chassis, int index) {
  const Wheel& wheel = chassis.wheels[index];
  const auto number =
      std::count_if(chassis.wheels.begin(), chassis.wheels.begin() + index + 1,
                    [&](const Wheel& other) { return other.side == wheel.side && other.road == wheel.road; });
  return choiceName(wheel.side) + (wheel.road ? " road wheel " : " upper wheel ") + std::to_string(number);
}

Json limbsOf(const RigSide& side) {
  return {{"upper_arm", side.upperArm}, {"forearm", side.forearm}, {"hand", side.hand}, {"foot", side.foot}};
}

std::vector<std::string> warningsOf(const Model& model, const Chassis& chassis) {
  std::vector<std::string> all = chassis.errors;
  all.insert(all.end(), chassis.warnings.begin(), chassis.warnings.end());
  all.insert(all.end(), model.warnings.begin(), model.warnings.end());
  return all;
}

}  // namespace

std::string roleText(const Model& model, const Chassis& chassis, int node) {
  for (int i = 0; i < std::ssize(chassis.wheels); ++i) {
    if (chassis.wheels[i].bone == node) return "bone of " + wheelText(chassis, i);
  }
  const NodeRole role = chassis.roles[node];
  if (role.role == Role::None || (!model.hasMesh(node) && !role.isWheel())) return {};
  if (role.isWheel()) return wheelText(chassis, role.index);
  if (role.role == Role::Track) return choiceName(static_cast<Side>(role.index)) + " track";
  return std::array{"", "hull", "turret", "gun", "hidden"}[static_cast<std::size_t>(role.role)];
}

Json modelReport(const RiggedModel& rigged, const Rig& rig) {
  const Model& model = *rigged.parted;
  const Chassis& chassis = rigged.chassis;
  Json wheels = Json::array();
  for (const Wheel& wheel : chassis.wheels) {
    std::vector<std::string> parts;
    for (const int node : wheel.nodes) parts.push_back(model.nodes[node].path);
    wheels.push_back(
        {{"side", choiceName(wheel.side)},
         {"role", wheel.road ? "road" : "upper"},
         {"hub", tidyJson(transformPoint(glm::inverse(chassis.fromModel), wheel.hub))},
         {"radius", tidy(wheel.radius / rig.scale)},
         {"parts", parts},
         {"bone",
          wheel.bone < 0 || wheel.bone >= std::ssize(model.nodes) ? Json() : Json(model.nodes[wheel.bone].path)},
         {"steers", rig.kind == RigKind::Wheeled && wheel.steers}});
  }
  Json nodes = Json::array();
  for (int i = 0; i < std::ssize(model.nodes); ++i) {
    nodes.push_back({{"path", model.nodes[i].path},
                     {"mesh", model.hasMesh(i)},
                     {"bone", model.nodes[i].isBone},
                     {"piece", model.nodes[i].isMade}});
  }
  Json materials = Json::array();
  for (const Material& material : model.materials) {
    materials.push_back(
        {{"name", material.name}, {"texture", material.texture ? Json(material.texture->name) : Json()}});
  }
  Json clips = Json::array();
  for (const Clip& clip : model.clips) clips.push_back({{"name", clip.name}, {"seconds", tidy(clip.seconds)}});
  return {{"size", tidyJson(model.bounds().size())},
          {"triangles", model.triangleCount()},
          {"warnings", warningsOf(model, chassis)},
          {"rig",
           {{"kind", choiceName(rig.kind)},
            {"forward", choiceName(rig.forward)},
            {"up", choiceName(rig.up)},
            {"yaw", rig.yaw},
            {"pitch", rig.pitch},
            {"roll", rig.roll},
            {"type", choiceName(rig.type)},
            {"scale", rig.scale},
            {"hull", rig.hull},
            {"turret", rig.turret},
            {"gun", rig.gun},
            {"more_turrets", toJson(rig.moreTurrets)},
            {"hidden", rig.hidden},
            {"trailer", rig.trailer},
            {"links", rig.kind == RigKind::Tracked && chassis.links},
            {"tracks", {{"left", rig.left.track}, {"right", rig.right.track}}},
            {"wheels", wheels},
            {"limbs", {{"left", limbsOf(rig.left)}, {"right", limbsOf(rig.right)}}},
            {"clips", toJson(rig.clips)},
            {"guesses", toJson(rig.guesses)}}},
          {"clips", clips},
          {"materials", materials},
          {"nodes", nodes}};
}

std::string modelReportText(const RiggedModel& rigged, const Rig& rig) {
  const Model& model = *rigged.parted;
  const Chassis& chassis = rigged.chassis;
  const Vec3 size = model.bounds().size();
  std::string text =
      "Size: " + joined({formatNumber(size.x, 2), formatNumber(size.y, 2), formatNumber(size.z, 2)}, " x ") +
      " m\nTriangles: " + std::to_string(model.triangleCount()) + "\nRig: " + choiceName(rig.kind) + ", forward " +
      choiceName(rig.forward) + ", up " + choiceName(rig.up) + ", scale " + formatNumber(rig.scale) + '\n';
  if (chassis.drivable())
    text += "Vehicle: " + formatNumber(chassis.bounds.size().z, 1) + " m long, type " + choiceName(rig.type) +
            (rig.trailer.empty() ? "\n" : ", with a trailer\n");
  for (const RigGuess& guess : rig.guesses)
    text += "  " + guess.what + ", " + guess.verdict() + ": " + guess.why + '\n';
  text += "Materials:\n";
  for (std::size_t i = 0; i < model.materials.size(); ++i) {
    const Material& material = model.materials[i];
    text += "  " + std::to_string(i) + ' ' + material.name +
            (material.texture ? " (" + material.texture->name + ")\n" : "\n");
  }
  for (const Clip& clip : model.clips) text += "Clip: " + clip.name + ", " + formatNumber(clip.seconds, 2) + " s\n";
  text += "Nodes:\n";
  for (int i = 0; i < std::ssize(model.nodes); ++i) {
    for (int above = i; above >= 0; above = model.nodes[above].parent) text += "  ";
    const std::string role = roleText(model, chassis, i);
    text += model.nodes[i].name +
            (model.nodes[i].isBone   ? " [bone]"
             : model.nodes[i].isMade ? " [piece]"
                                     : "") +
            (role.empty() ? "" : ": " + role) + '\n';
  }
  for (const std::string& warning : warningsOf(model, chassis)) text += "Warning: " + warning + '\n';
  return text;
}

}  // namespace grouser
