// `grouser play`: plays a level on the whole screen, with no editor.
#include <QApplication>
#include <QDir>

#include "app/verbs/verb.h"
#include "app/window/game_window.h"
#include "app/window/preferences.h"
#include "editor/viewport/renderer.h"
#include "importers/files/files.h"
#include "importers/project/samples.h"
#include "simcore/sim/problems.h"

namespace grouser {
namespace {

class PlayVerb : public Verb {
 public:
  PlayVerb() {
    name = "play";
    help = "Play a level on the whole screen, with no editor";
    draws = true;
    project_.addTo(*this, "PROJECT", "A project, the folder of a packed project, sample:NAME or a model");
    options.push_back(
        {"--seed", &seed_, "Seeds the traffic's choices and the gunners' aim (default 0)", false, 0, 0x1p63});
  }

  ExitStatus run() override {
    if (const QDir folder(toQt(project_.source)); !project_.source.empty() && folder.exists()) {
      const QStringList projects = folder.entryList({"*.grouser"}, QDir::Files);
      if (projects.size() != 1)
        return refuse(project_.source + " holds " + std::to_string(projects.size()) +
                      " projects. Name one .grouser file.");
      project_.source = folder.filePath(projects[0]).toStdString();
    }
    const Result<Project> opened = project_.open();
    if (!opened) return refuse(opened.error());
    for (const Problem& problem : findProblems(opened->level, opened->models())) {
      if (problem.severity == Severity::Error) return refuse("Cannot play " + project_.source + ". " + problem.message);
    }
    if (const Result<> usable = checkGraphics(Preferences().quality()); !usable) return refuse(usable.error());
    std::string title = fileStem(project_.source);
    for (const SampleEntry& sample : samples()) {
      if (project_.source == std::string(samplePrefix) + sample.name) title = sample.title;
    }
    GameWindow window(opened->level, opened->models(), title, nullptr, seed_);
    window.showOnWholeScreen();
    QApplication::exec();
    return Done;
  }

 private:
  ProjectArguments project_;
  std::uint64_t seed_ = 0;
};

}  // namespace

std::unique_ptr<Verb> playVerb() { return std::make_unique<PlayVerb>(); }

}  // namespace grouser
