#include "editor/document/document.h"

#include <future>
#include <utility>

#include "editor/document/grounding.h"
#include "importers/files/files.h"
#include "importers/model/model_file.h"
#include "importers/project/project_file.h"
#include "simcore/core/text.h"
#include "simcore/level/asset_paths.h"
#include "simcore/level/building_settings.h"
#include "simcore/level/scenery_settings.h"

namespace grouser {

Document::Document(std::uint64_t idSeed) : idSeeds_(idSeed) {
  connect(this, &Document::selectionChanged, this, [this] { requestPick({}); });
  connect(this, &Document::edited, this, [this] { requestPick({}); });
  connect(this, &Document::replaced, this, [this] { requestPick({}); });
  roadPause_.setSingleShot(true);
  roadPause_.setInterval(250);
  connect(&roadPause_, &QTimer::timeout, this, &Document::compileRoads);
}

void Document::compileRoads() {
  if (!scene_.isPatched() || roadCompiler_.isBusy()) return;
  roadCompiler_.start([this, compile = scene_.startCompiling(level_)] {
    return [this, compiled = compile()]() mutable {
      scene_.finishCompiling(level_, models_, std::move(compiled));
      if (scene_.isPatched()) roadPause_.start();
      Q_EMIT roadsCompiled();
    };
  });
}

const RoadNetwork& Document::wholeNetwork() {
  while (scene_.isPatched()) {
    compileRoads();
    roadCompiler_.finish();
  }
  return scene_.roads().network;
}

void Document::reset(Project project, std::string path, bool isSaved) {
  level_ = std::move(project.level);
  level_.scatterIds(idSeeds_.next());
  limits_ = LimitTracker(level_);
  models_ = project.models();
  // A town's buildings take about as long to make as its roads.
  std::future<std::shared_ptr<const CompiledRoads>> roads =
      std::async(std::launch::async, [this] { return grouser::compileRoads(level_); });
  for (const auto& [id, entity] : level_.entities()) {
    if (entity->get<BuildingsSettings>()) models_.appearance(level_, *entity);
  }
  scene_ = LevelScene::forEditing(level_, models_, roads.get());
  path_ = std::move(path);
  folder_.track(path_);
  history_.clear();
  savedAt_ = done_ = 0;
  if (!isSaved) savedAt_.reset();
  fingerprint_ = project.fingerprint;
  fileDiffers_ = false;
  gesture_.reset();
  gestureHeld_ = false;
  selection_.clear();
  waypoints_.clear();
  junctionPoint_.reset();
  Q_EMIT replaced();
  Q_EMIT selectionChanged();
  Q_EMIT stateChanged();
}

void Document::open(Project project, const std::string& source) {
  const bool isFile = !project.fingerprint.empty();
  reset(std::move(project), isFile ? realPath(source) : "");
}

void Document::reload(const Project& fresh) {
  Assets assets = models_.assets();
  assets.models.insert(fresh.assets.models.begin(), fresh.assets.models.end());
  assets.images.insert(fresh.assets.images.begin(), fresh.assets.images.end());
  models_.setAssets(std::move(assets));
  holdGesture(false);
  const Edit edit = editBetween(level_, fresh.level, "Reload");
  if (!edit.empty()) applyUnchecked(*(gesture_ = edit));
  endGesture();
  level_.unknownKeys = fresh.level.unknownKeys;
  // Skip ahead to new ids: the file's other writer may go on using the ones after its highest.
  level_.scatterIds(idSeeds_.next());
  level_.nextPlainId = fresh.level.nextPlainId;
  noteSaved(fresh.fingerprint);
}

void Document::noteFileDiffers(bool differs) {
  if (std::exchange(fileDiffers_, differs) != differs) Q_EMIT stateChanged();
}

OutputGuard Document::outputGuard() const {
  OutputGuard guard;
  guard.protectSource(path_);
  guard.protect(level_, models_.assets());
  return guard;
}

bool Document::wouldOverwrite() const { return hasChangedSince(path_, fingerprint_); }

Result<std::string> Document::saveAs(const std::string& path, bool overwrite) {
  endGesture();
  followMovedFolder(path);
  const bool guarded = !overwrite && realPath(path) == path_;
  return saveProject(level_, path, guarded ? fingerprint_ : "").map([&](const SavedProject& saved) {
    path_ = realPath(path);
    folder_.track(path_);
    noteSaved(saved.fingerprint);
    return saved.note;
  });
}

// Updates the assets' paths if the project's folder has moved. This is not an undo step, and the history is rewritten
// too, so that Undo cannot bring the old paths back.
void Document::followMovedFolder(const std::string& target) {
  const std::map<std::string, std::string> moved = folder_.movedFiles(level_, target);
  if (moved.empty()) return;
  const auto movedValue = [&](const Value& value) -> Value {
    const auto follow = [&](const std::string& path) { return moved.contains(path) ? moved.at(path) : path; };
    if (const auto* asset = valueAs<AssetEntry>(value))
      return std::make_shared<const AssetEntry>(withPaths(*asset, follow));
    const auto* settings = valueAs<LevelSettings>(value);
    return settings ? std::make_shared<const LevelSettings>(withPaths(*settings, follow)) : value;
  };
  for (Edit& past : history_) {
    for (Change& change : past.changes) change = {change.id, movedValue(change.before), movedValue(change.after)};
  }
  Edit edit{"Follow the moved folder"};
  for (const auto& [id, asset] : level_.assets()) edit.changes.push_back({id, asset, movedValue(asset)});
  edit.changes.push_back({settingsId, level_.value(settingsId), movedValue(level_.value(settingsId))});
  applyUnchecked(edit);
}

void Document::noteSaved(const std::string& fingerprint) {
  fingerprint_ = fingerprint;
  fileDiffers_ = false;
  savedAt_ = done_;
  Q_EMIT stateChanged();
}

void Document::applyUnchecked(const Edit& edit) {
  level_.apply(edit);
  limits_.count(level_, edit);
  announce(edit);
}

void Document::announce(const Edit& edit) {
  if (edit.mayNameFiles()) {
    Assets assets = models_.assets();
    if (loadAssets(level_, assets)) models_.setAssets(std::move(assets));
  }
  scene_.update(level_, models_, edit);
  if (scene_.isPatched()) roadPause_.start();
  const bool lostSelected = std::erase_if(selection_, [&](Id id) { return level_.value(id).index() == 0; }) > 0;
  std::erase_if(waypoints_, [&](WaypointRef ref) { return !indexOf(level_, ref); });
  Q_EMIT edited(edit);
  if (lostSelected) Q_EMIT selectionChanged();
}

void Document::holdGesture(bool held) {
  gestureHeld_ = held;
  endGesture();
}

void Document::apply(const Edit& edit) {
  if (gestureHeld_) return extendGesture(edit);
  endGesture();
  extendGesture(edit);
  endGesture();
}

void Document::extendGesture(const Edit& edit) {
  if (edit.empty()) return;
  level_.apply(edit);
  if (const Result<> fits = limits_.count(level_, edit); !fits) {
    const Edit back = edit.inverse();
    level_.apply(back);
    limits_.count(level_, back);
    Q_EMIT refused(toQt(inQuotes(edit.label) + " was not done, because " + fits.error() + '.'));
    return;
  }
  if (gesture_) {
    gesture_->absorb(edit);
  } else {
    gesture_ = edit;
  }
  const Land before = scene_.land();
  announce(edit);
  if (scene_.land().terrain != before.terrain) extendGesture(followGround(level_, scene_, before, edit));
}

void Document::endGesture() {
  if (!gesture_) return;
  history_.resize(done_);
  if (savedAt_ > done_) savedAt_.reset();
  history_.push_back(*std::exchange(gesture_, {}));
  ++done_;
  Q_EMIT stateChanged();
}

void Document::cancelGesture() {
  if (gesture_) applyUnchecked(std::exchange(gesture_, {})->inverse());
}

void Document::undo() {
  endGesture();
  if (done_ == 0) return;
  applyUnchecked(history_[--done_].inverse());
  Q_EMIT stateChanged();
}

void Document::redo() {
  endGesture();
  if (done_ == history_.size()) return;
  applyUnchecked(history_[done_++]);
  Q_EMIT stateChanged();
}

Id Document::addAsset(EditBuilder& edit, const LoadedModel& loaded) {
  Assets assets = models_.assets();
  const std::shared_ptr<const Model> before = assets.model(loaded.path);
  const Id asset = grouser::addAsset(edit, assets, loaded);
  if (before == loaded.model || (before && loaded.path.starts_with(builtInPrefix))) return asset;
  models_.setAssets(std::move(assets));
  if (level_.asset(asset)) scene_ = LevelScene(level_, models_);  // An existing asset's file has been read again.
  return asset;
}

void Document::refreshAssets(const Assets& fresh) {
  Assets assets = models_.assets();
  for (const auto& [path, model] : fresh.models) assets.models.insert_or_assign(path, model);
  for (const auto& [path, image] : fresh.images) assets.images.insert_or_assign(path, image);
  for (const auto& [path, sound] : fresh.sounds) assets.sounds.insert_or_assign(path, sound);
  models_.setAssets(std::move(assets));
  scene_ = LevelScene(level_, models_);
  Q_EMIT edited({});
}

void Document::requestPick(std::optional<PickRequest> request) {
  if (!pick_ && !request) return;
  pick_ = std::move(request);
  Q_EMIT pickRequestChanged();
}

void Document::select(std::vector<Id> ids) {
  // Drop ids that do not exist: a caller may select the result of an edit that was refused.
  std::erase_if(ids, [&](Id id) { return level_.value(id).index() == 0; });
  if (pick_ && ids.size() == 1 && ids != selection_ && level_.holds(pick_->field->target, ids[0])) {
    // The field that waits for a pick takes it, and the selection stays as it was.
    PickRequest(*pick_).take(ids[0]);
    Q_EMIT selectionChanged();
    return;
  }
  if (ids == selection_ && waypoints_.empty() && !junctionPoint_) return;
  selection_ = std::move(ids);
  waypoints_.clear();
  junctionPoint_.reset();
  Q_EMIT selectionChanged();
}

void Document::chooseWaypoints(std::vector<WaypointRef> refs) {
  waypoints_ = std::move(refs);
  std::erase_if(waypoints_, [&](WaypointRef ref) { return !indexOf(level_, ref); });
  junctionPoint_.reset();
  selection_.clear();
  std::set<Id> roads;
  for (const WaypointRef& ref : waypoints_) {
    if (roads.insert(ref.road).second) selection_.push_back(ref.road);
  }
  Q_EMIT selectionChanged();
}

void Document::chooseJunction(const Vec3& point) {
  const RoadNetwork& network = scene_.networkAt(point);
  const int index = network.junctionAt(point);
  if (index < 0) return select({});
  junctionPoint_ = network.junctions[index].centre;
  waypoints_.clear();
  selection_.assign(network.junctions[index].entity ? 1 : 0, network.junctions[index].entity);
  Q_EMIT selectionChanged();
}

const Junction* Document::chosenJunction() const {
  const Entity* selected = selection_.size() == 1 ? level_.entity(selection_[0]) : nullptr;
  const Junction* held = selected && selected->get<JunctionSettings>() ? scene_.findJunction(selected->id) : nullptr;
  if (held || (!junctionPoint_ && waypoints_.empty())) return held;
  const Vec3 point = junctionPoint_ ? *junctionPoint_ : positionOf(level_, waypoints_.back());
  const int found = scene_.networkAt(point).junctionAt(point);
  if (found < 0) return nullptr;
  // Look the junction up in the network that owns its centre, which may lie across a road patch's edge from `point`.
  const RoadNetwork& network = scene_.networkAt(scene_.networkAt(point).junctions[found].centre);
  const int index = &network == &scene_.networkAt(point) ? found : network.junctionAt(point);
  if (index >= 0 && &scene_.networkAt(network.junctions[index].centre) != &network) return nullptr;
  return index < 0 || network.junctions[index].turning ? nullptr : &network.junctions[index];
}

Id Document::selectedVehicle() const {
  const Entity* entity = selection_.size() == 1 ? level_.entity(selection_[0]) : nullptr;
  return entity && vehicleKind(*entity) != RigKind::None ? entity->id : Id();
}

Id Document::selectedAsset() const {
  if (selection_.size() != 1) return {};
  const Entity* entity = level_.entity(selection_[0]);
  const AssetEntry* asset = entity ? level_.assetOf(*entity) : level_.asset(selection_[0]);
  return asset ? asset->id : Id();
}

}  // namespace grouser
