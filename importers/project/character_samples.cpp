#include "importers/project/character_samples.h"

#include <string>

#include "importers/project/sample_builder.h"
#include "simcore/level/character_settings.h"
#include "simcore/level/scenery_settings.h"

namespace grouser {
namespace {

Result<Project> onFoot(const Entity& scenery, const Vec3& position, const CharacterSettings& settings) {
  SampleBuilder sample;
  if (auto done = sample.addAssets({"person"}); !done) return failure(done.error());
  EditBuilder& edit = sample.edit();
  Entity person = entityFor(edit, sample.files(), sample.asset("person"), position);
  person.position = position;
  person.edit<CharacterSettings>() = settings;
  const Id player = edit.put(person);
  edit.editSettings([&](LevelSettings& level) { level.player = player; });
  edit.put(scenery);
  return sample.finish();
}

}  // namespace

Entity makeBlock(const std::string& name, const Vec3& position) {
  Entity block;
  block.name = name;
  block.position = rounded(position);
  block.edit<BlockSettings>() = {{}, Shape::Box, {1.6, 1.9, 1.6}, rgb(0x4f8fc9)};
  block.edit<ColliderSettings>() = {{}, ColliderShape::Convex, 100, blockLayer};
  return block;
}

Result<Project> makeDiver() {
  Entity tower;
  tower.name = "Tower";
  tower.edit<BlockSettings>().size = {6, 30, 8};
  tower.edit<ColliderSettings>();
  CharacterSettings diver;
  diver.gravity = -12;
  diver.maxFallSpeed = 10;
  diver.stickSpeed = -1;
  diver.walkSpeed = 4;
  diver.runSpeed = 6;
  return onFoot(tower, {0, 30, 1}, diver);
}

Result<Project> makePush() { return onFoot(makeBlock("Block", {0, 0, 2.8}), Vec3(0), {}); }

}  // namespace grouser
