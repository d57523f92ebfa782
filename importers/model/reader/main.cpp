// grouser-read-model FILE MEGABYTES FENCE: writes the model to standard output, and its progress or the cause of a
// failure to standard error. Unless FENCE is empty, the model's other files are looked for only within that folder.

#include <QCoreApplication>
#include <cstdio>
#include <cstdlib>
#include <iostream>

#include <assimp/Importer.hpp>
#include <assimp/ProgressHandler.hpp>

#include "importers/model/model_stream.h"
#include "importers/model/reader/limits.h"
#include "importers/model/reader/scene_reader.h"

namespace {

class ProgressPrinter : public Assimp::ProgressHandler {
 public:
  bool Update(float share) override {
    if (const int percent = static_cast<int>(90 * share); percent > last_)
      std::fprintf(stderr, "#%d\n", last_ = percent);
    return true;
  }

 private:
  int last_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  const QCoreApplication application(argc, argv);
  if (QCoreApplication::arguments().size() != 4) {
    std::fputs("This is a part of Grouser. Use: grouser inspect MODEL\n", stderr);
    return 2;
  }
  grouser::limitMemory(QCoreApplication::arguments()[2].toDouble());
  Assimp::Importer importer;
  importer.SetProgressHandler(new ProgressPrinter);
  const auto model = grouser::readScene(importer, QCoreApplication::arguments()[1].toStdString(),
                                        QCoreApplication::arguments()[3].toStdString());
  if (model) {
    grouser::serialise(*model, std::cout);
  } else {
    std::cerr << model.error() << '\n';
  }
  // Assimp 5.2.5 aborts when it frees some valid scenes, so exit without destroying the importer.
  std::_Exit(model && std::cout.flush() ? 0 : 1);
}
