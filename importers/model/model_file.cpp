#include "importers/model/model_file.h"

#include <QCoreApplication>
#include <QProcess>

#include "importers/files/files.h"
#include "importers/model/model_stream.h"
#include "simcore/base/text.h"
#include "simcore/level/asset_entry.h"

namespace grouser {
namespace {

constexpr int patienceSeconds = 120;

Result<Model> readInChild(const std::string& path) {
  const bool builtIn = path.starts_with(builtInPrefix);
  if (auto readable = builtIn ? Result<>() : checkReadable(path); !readable) return failure(readable.error());
  if (!isModelFile(path)) return failure("Grouser reads models that end in ." + joined(modelExtensions(), ", ."));
  const QString program = QCoreApplication::applicationDirPath() + "/grouser-read-model";
  QProcess child;
  child.start(program, {toQt(builtIn ? ":/models/" + path.substr(builtInPrefix.size()) : absolutePath(path))});
  if (!child.waitForStarted()) return failure(program.toStdString() + " is missing; install Grouser again");
  if (!child.waitForFinished(patienceSeconds * 1000)) {
    child.kill();
    child.waitForFinished();
    return failure("it was not read within " + std::to_string(patienceSeconds) + " s");
  }
  if (child.exitStatus() == QProcess::CrashExit) return failure("it is damaged; export it again");
  if (child.exitCode() != 0) return failure(child.readAllStandardError().trimmed().toStdString());
  return deserialise(child.readAllStandardOutput().toStdString());
}

}  // namespace

const std::vector<std::string>& modelExtensions() {
  static const std::vector<std::string> extensions{"fbx", "glb", "gltf", "obj", "dae"};
  return extensions;
}

bool isModelFile(const std::string& path) { return std::ranges::count(modelExtensions(), fileExtension(path)) > 0; }

Result<std::shared_ptr<const Model>> readModel(const std::string& path) {
  Result<Model> model = readInChild(path);
  if (!model) return failure("Cannot read the model " + path + ": " + model.error() + ".");
  return std::make_shared<const Model>(std::move(*model));
}

}  // namespace grouser
