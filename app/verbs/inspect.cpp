#include "app/verbs/verb.h"
#include "editor/export/model_report.h"
#include "importers/model/model_file.h"
#include "importers/rigging/guess_rig.h"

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
    const auto model = readModel(path_);
    if (!model) return refuse(model.error());
    const Rig rig = guessRig(**model);
    print(json_ ? formatJson(modelReport(**model, rig)) : modelReportText(**model, rig));
    return Done;
  }

 private:
  std::string path_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Verb> inspectVerb() { return std::make_unique<InspectVerb>(); }

}  // namespace grouser
