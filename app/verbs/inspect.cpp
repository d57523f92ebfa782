// `grouser inspect`: prints a model's nodes, materials and rig.
#include "app/verbs/verb.h"
#include "editor/export/model_report.h"

namespace grouser {
namespace {

class InspectVerb : public Verb {
 public:
  InspectVerb() {
    name = "inspect";
    help = "Show what was read from a model, and the rig that was found";
    options = {{"MODEL", &path_, "The model file", true}, {"--json", &json_, "Print JSON"}};
  }

  ExitStatus run() override {
    const Result<LoadedModel> loaded = loadModel(path_);
    if (!loaded) return refuse(loaded.error());
    const auto rigged = applyRig(loaded->model, loaded->rig);
    print(json_ ? formatJson(modelReport(*rigged, loaded->rig)) : modelReportText(*rigged, loaded->rig));
    return Done;
  }

 private:
  std::string path_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Verb> inspectVerb() { return std::make_unique<InspectVerb>(); }

}  // namespace grouser
