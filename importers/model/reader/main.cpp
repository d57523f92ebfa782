// grouser-read-model FILE: writes the model to standard output, or the cause of a failure to standard error.

#include <QCoreApplication>
#include <QFile>
#include <cstdio>
#include <cstdlib>

#include <assimp/Importer.hpp>

#include "importers/model/model_stream.h"
#include "importers/model/reader/scene_reader.h"

int main(int argc, char** argv) {
  const QCoreApplication application(argc, argv);
  if (QCoreApplication::arguments().size() != 2) {
    std::fputs("This is a part of Grouser. Use: grouser inspect MODEL\n", stderr);
    return 2;
  }
  Assimp::Importer importer;
  const auto model = grouser::readScene(importer, QCoreApplication::arguments()[1].toStdString());
  const std::string bytes = model ? grouser::serialise(*model) : model.error();
  QFile out;
  const bool sent = out.open(model ? stdout : stderr, QIODevice::WriteOnly) &&
                    out.write(bytes.data(), std::ssize(bytes)) == std::ssize(bytes) && out.flush();
  // Assimp 5.2.5 aborts on releasing some sound scenes, so the importer is never destroyed.
  std::_Exit(model && sent ? 0 : 1);
}
