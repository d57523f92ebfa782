// `grouser render`: draws a level, a model or a run to a picture or to numbered frames, without a window.

#include "app/verbs/run_arguments.h"
#include "editor/export/export_file.h"
#include "editor/tools/overlays.h"
#include "editor/viewport/renderer.h"
#include "importers/files/files.h"
#include "importers/model/model_file.h"
#include "simcore/core/text.h"
#include "simcore/view/run_view.h"

namespace grouser {
namespace {

class RenderVerb : public Verb {
 public:
  RenderVerb() {
    name = "render";
    help = "Draw a level or a model to a picture";
    draws = true;
    run_.addTo(*this);
    options.insert(
        options.end(),
        {{"-o,--output", &output_, "The PNG to write", true},
         {"--at", &seconds_, "Simulate this many seconds first"},
         {"--fps", &rate_, "Write numbered frames, this many for each second", false, 0.01, 60},
         {"--until", &until_, "The second of the last frame (default: the end of a saved run)"},
         {"--size", &size_, "WxH in pixels (default 1280x720)"},
         {"--orbit", &orbit_,
          "YAW,PITCH[,ZOOM]: see the player from there; 90,0 is its left side, and a zoom of 2 is twice as near"},
         {"--quality", &quality_, "low, medium or high (default)"},
         {"--overview", &overview_, "Show the whole level in place of the player"},
         {"--look-at", &lookAt_, "X,Z[,METRES]: show the ground that far around this place (default 40)"},
         {"--overlays", &overlays_, "Any of waypoints,arrows,links,labels,targets,status,rays,delay"}});
  }

  Result<> checkUsage() const override {
    const std::vector<double> size = numbersIn(size_, 'x');
    const auto isSide = [](double side) { return side >= 16 && side <= 8192 && side == std::trunc(side); };
    if (size.size() != 2 || !std::ranges::all_of(size, isSide))
      return failure("--size must be WxH, each from 16 to 8192.");
    const std::vector<double> orbit = numbersIn(orbit_, ',');
    if (!orbit_.empty() && orbit.size() != 2 && !(orbit.size() == 3 && orbit[2] > 0)) {
      return failure("--orbit must be YAW,PITCH or YAW,PITCH,ZOOM, with a zoom above 0.");
    }
    const std::vector<double> place = numbersIn(lookAt_, ',');
    if (!lookAt_.empty() && place.size() != 2 && !(place.size() == 3 && place[2] > 0))
      return failure("--look-at must be X,Z or X,Z,METRES.");
    if (until_ >= 0 ? rate_ == 0 || until_ < seconds_ : rate_ > 0 && !run_.isSavedRun())
      return failure("--fps and --until go together, and --until is no less than --at.");
    if (!chosenQuality()) return failure("--quality must be low, medium or high.");
    if (Result<> usage = run_.checkUsage(); !usage) return usage;
    if (!chosenOverlays()) return failure(chosenOverlays().error());
    return checkOutputName(output_, ".png");
  }

  ExitStatus run() override {
    const auto started = run_.start(true);
    if (!started) return refuse(started.error());
    Run& played = **started;
    RunView view(played);
    while (played.steps() < std::llround(seconds_ * stepsPerSecond)) played.step();
    if (const Result<> usable = checkGraphics(Quality::Low); !usable) return refuse(usable.error());
    const std::vector<double> size = numbersIn(size_, 'x');
    OffscreenRenderer photographer(QSizeF(size[0], size[1]).toSize(), *chosenQuality());
    if (rate_ == 0) return takePicture(photographer, played, view, output_);
    const std::int64_t last = until_ < 0 ? played.recordedSteps() : std::llround(until_ * stepsPerSecond);
    const std::size_t dot = output_.size() - fileExtension(output_).size() - !fileExtension(output_).empty();
    for (int count = 0;; ++count) {
      const std::int64_t due = std::llround((seconds_ + count / rate_) * stepsPerSecond);
      if (due > last) return Done;
      while (played.steps() < due) played.step();
      const std::string path =
          std::string(output_).insert(dot, QString("-%1").arg(count + 1, 5, 10, QChar('0')).toStdString());
      if (takePicture(photographer, played, view, path) != Done) return Refused;
      print(path + '\n');
    }
  }

 private:
  ExitStatus takePicture(OffscreenRenderer& photographer, Run& played, RunView& view, const std::string& path) const {
    if (chosenOverlays()->needTraffic()) played.catchUp();
    Frame frame = view.frame();
    const Camera camera = cameraFor(frame);
    addOverlays(frame, played.level(), *chosenOverlays(), camera);
    const Result<QImage> image = photographer.take(frame, camera);
    return image ? writeOutput(run_.project.guard, path, pictureBytes(*image, path)) : refuse(image.error());
  }

  std::optional<Quality> chosenQuality() const { return qualityNamed(lowered(quality_)); }

  Result<Overlays> chosenOverlays() const {
    Overlays overlays;
    for (const std::string& key : overlays_.empty() ? std::vector<std::string>() : split(lowered(overlays_), ',')) {
      const auto* found = std::ranges::find(overlaySwitches, trimmed(key), &OverlaySwitch::key);
      if (found == overlaySwitches.end()) return failure("--overlays has no " + inQuotes(key) + "; see --help.");
      overlays.*found->member = true;
    }
    return overlays;
  }

  Camera cameraFor(const Frame& frame) const {
    const bool away = overview_ || !lookAt_.empty();
    if (frame.camera && orbit_.empty() && !away && !isModelFile(run_.project.source)) return *frame.camera;
    const bool onPlayer = frame.player && !away;
    Box box;
    for (const auto& [model, batch] : frame.batches) {
      for (const Instance* instance : batch->instances()) {
        if (instance->copies.empty() && instance->id != seaId && (!onPlayer || instance->id == frame.player->id))
          box.add(boundsOf(instance->look));
      }
    }
    for (const Lane& lane : frame.roads->network.lanes) {
      for (std::size_t i = 0; i < lane.path.points().size() && !onPlayer; ++i) box.add(lane.path.points()[i]);
    }
    // Frame the whole terrain if it has relief and the objects span less than a twentieth of it.
    if (const Box& land = frame.terrain->bounds();
        overview_ && land.size().y > 0 && glm::length(box.size()) < glm::length(land.size()) / 20)
      box = land;
    if (std::vector<double> place = numbersIn(lookAt_, ','); !lookAt_.empty()) {
      place.push_back(40);
      const Vec3 centre = frame.terrain->groundAt({place[0], 0, place[1]});
      box = {centre - flat(Vec3(place[2] / 2)), centre + flat(Vec3(place[2] / 2))};
    }
    std::vector<double> orbit = orbit_.empty() ? std::vector<double>{50, onPlayer ? 16. : 35.} : numbersIn(orbit_, ',');
    orbit.push_back(1);
    const double heading = onPlayer ? headingOf(frame.player->ahead()) : 0;
    const Vec3 toEye =
        headingRotation(heading) * rotationFromDegrees({-std::clamp(orbit[1], -89.0, 89.0), orbit[0], 0}) * forward;
    Camera camera = Camera::framing(box, -toEye);
    camera.eye = glm::mix(camera.target, camera.eye, 1 / orbit[2]);
    return camera;
  }

  RunArguments run_;
  std::string output_;
  double seconds_ = 0;
  double rate_ = 0;
  double until_ = -1;
  std::string size_ = "1280x720";
  std::string orbit_;
  bool overview_ = false;
  std::string lookAt_;
  std::string overlays_;
  std::string quality_ = "high";
};

}  // namespace

std::unique_ptr<Verb> renderVerb() { return std::make_unique<RenderVerb>(); }

}  // namespace grouser
