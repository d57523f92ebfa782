#include "importers/model/model_file.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QFileInfo>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <cmath>

#include "importers/files/files.h"
#include "importers/model/model_archive.h"
#include "importers/model/model_stream.h"
#include "simcore/core/text.h"
#include "simcore/level/asset_entry.h"

namespace grouser {
namespace {

double limitFrom(const char* variable, double usual) {
  const double given = parseNumber(qEnvironmentVariable(variable).toStdString()).value_or(0);
  return given > 0 ? std::min(given, 1e6) : usual;
}

/// Waits for the reader process and returns its standard output. Its standard error carries progress lines, such as
/// "#40" for 40%, and then the cause of any failure.
Result<std::string> awaitChild(QProcess& child, ReadWatch* watch) {
  const double patience = limitFrom("GROUSER_IMPORT_SECONDS", 120);
  const QDeadlineTimer deadline(std::llround(patience * 1000));
  child.setReadChannel(QProcess::StandardError);
  QByteArray cause;
  for (bool ended = false; !ended;) {
    ended = child.waitForFinished(static_cast<int>(std::min<qint64>(deadline.remainingTime(), 30))) ||
            child.state() == QProcess::NotRunning;
    while (child.canReadLine()) {
      const QByteArray line = child.readLine().trimmed();
      if (!line.startsWith('#')) cause += line + ' ';
      if (line.startsWith('#') && watch) watch->progress = line.mid(1).toDouble() / 100;
    }
    const bool cancelled = watch && watch->cancelled;
    if (!cancelled && (ended || !deadline.hasExpired())) continue;
    child.kill();
    child.waitForFinished();
    return failure(cancelled ? "it was cancelled"
                             : "it was not read within " + formatNumber(patience) +
                                   " s; set GROUSER_IMPORT_SECONDS to wait longer");
  }
  if (child.exitStatus() == QProcess::CrashExit)
    return failure("it is damaged, and crashed the reader; export it again");
  if (child.exitCode() != 0) return failure(cause.trimmed().toStdString());
  return child.readAllStandardOutput().toStdString();
}

/// The path of grouser-read-model: beside this program, or where `cmake --install` puts it.
QString readerProgram() {
  const QString own = QCoreApplication::applicationDirPath();
  const QString installed = QStandardPaths::findExecutable("grouser-read-model", {own, own + "/" GROUSER_HELPERS});
  return installed.isEmpty() ? own + "/grouser-read-model" : installed;
}

/// With a `fence`, the model's other files are looked for only within that folder.
Result<Model> readInChild(const std::string& path, ReadWatch* watch, const std::string& fence = {}) {
  // Several threads read at once, and Qt fills its cache of the program's folder without a lock.
  static const QString program = readerProgram();
  QProcess child;
  child.start(program, {toQt(path), QString::number(limitFrom("GROUSER_IMPORT_MEGABYTES", 2000)), toQt(fence)});
  if (!child.waitForStarted()) return failure(program.toStdString() + " is missing; install Grouser again");
  return awaitChild(child, watch).and_then(deserialise);
}

/// The archive is unpacked to a temporary folder for each read, so that the project depends only on the ZIP file.
Result<Model> readFromArchive(const std::string& path, ReadWatch* watch) {
  const QTemporaryDir temporary;
  if (!temporary.isValid())
    return failure("there is no temporary folder to unpack it in (" + temporary.errorString().toStdString() + ")");
  const std::string folder = absolutePath(temporary.path().toStdString());
  const Result<UnpackedModel> unpacked = unpackModel(path, folder, watch ? &watch->cancelled : nullptr);
  if (!unpacked) return failure(unpacked.error());
  Result<Model> model = readInChild(folder + '/' + unpacked->name, watch, folder);
  if (!model) return failure("it holds " + unpacked->name + ", and " + model.error());
  model->files.clear();
  model->references.clear();
  for (std::string& warning : model->warnings)
    warning = toQt(warning).replace(toQt(folder), toQt(fileName(path))).toStdString();
  if (!unpacked->warning.empty()) model->warnings.push_back(unpacked->warning);
  return model;
}

Result<Model> readAnyKind(const std::string& path, ReadWatch* watch) {
  const bool builtIn = path.starts_with(builtInPrefix);
  if (auto readable = builtIn ? Result<>() : checkReadable(path); !readable) return failure(readable.error());
  if (!builtIn && std::cmp_greater(QFileInfo(toQt(path)).size(), limits::fileMegabytes << 20))
    return failure(limits::exceededMessage(limits::fileMegabytes, "MB"));
  if (!isModelFile(path)) return failure("Grouser reads models that end in ." + joined(modelExtensions(), ", ."));
  if (builtIn) return readInChild(":/models/" + path.substr(builtInPrefix.size()), watch);
  return fileExtension(path) == "zip" ? readFromArchive(path, watch) : readInChild(absolutePath(path), watch);
}

}  // namespace

const std::vector<std::string>& modelExtensions() {
  static const std::vector<std::string> extensions{"fbx", "glb", "gltf", "obj", "dae", "zip"};
  return extensions;
}

bool isModelFile(const std::string& path) { return std::ranges::count(modelExtensions(), fileExtension(path)) > 0; }

Result<std::shared_ptr<const Model>> readModel(const std::string& path, ReadWatch* watch) {
  Result<Model> model = readAnyKind(path, watch);
  if (!model) return failure("Cannot read the model " + path + ": " + model.error() + ".");
  return std::make_shared<const Model>(std::move(*model));
}

}  // namespace grouser
