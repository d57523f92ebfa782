#include <QFileInfo>
#include <memory>
#include <string>

#include "app/verbs/verb.h"
#include "editor/export/obj_text.h"
#include "importers/files/files.h"

namespace grouser {

namespace {

class ExportVerb : public Verb {
 public:
  ExportVerb() {
    name = "export";
    help = "Write a model's meshes as they were read: in metres, with +Y up";
    options = {{"MODEL", &path_, "The model file", true}, {"-o,--output", &output_, "The OBJ file to write", true}};
  }

  Result<> checkUsage() const override {
    if (fileExtension(output_) != "obj") return failure("-o must end in .obj.");
    if (QFileInfo::exists(toQt(output_)) && QFileInfo(toQt(output_)) == QFileInfo(toQt(path_)))
      return failure("-o names the model itself. Choose another name.");
    return {};
  }

  ExitStatus run() override {
    const auto model = readModel(path_);
    return model ? writeOutput(output_, objText(**model)) : refuse(model.error());
  }

 private:
  std::string path_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Verb> exportVerb() { return std::make_unique<ExportVerb>(); }

}  // namespace grouser
