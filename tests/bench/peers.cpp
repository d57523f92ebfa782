#include "tests/bench/peers.h"

#include <QCoreApplication>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

#include "importers/files/files.h"
#include "simcore/core/math.h"
#include "simcore/core/random.h"

namespace grouser {
namespace {

/// Walks at random that never turn back, by the names that netgenerate gives the streets of a grid.
std::string sumoRoutes(const CityPlan& plan) {
  Random random(1);
  const auto nameOf = [](glm::ivec2 node) { return static_cast<char>('A' + node.x) + std::to_string(node.y); };
  const auto anyOf = [&](int count) { return static_cast<int>(random.uniform() * count); };
  std::string xml = "<routes>\n";
  for (int car = 0; car < plan.cars; ++car) {
    xml += "<vehicle id='" + std::to_string(car) + "' depart='0' departPos='random_free' departLane='random'>";
    xml += "<route edges='";
    glm::ivec2 at(anyOf(plan.streets), anyOf(plan.streets));
    glm::ivec2 before = at;
    for (int streets = 0; streets < 30;) {
      const glm::ivec2 next = at + std::array<glm::ivec2, 4>{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}}[anyOf(4)];
      if (next == before || next != glm::clamp(next, 0, plan.streets - 1)) continue;
      xml += (streets++ ? " " : "") + nameOf(at) + nameOf(next);
      before = std::exchange(at, next);
    }
    xml += "'/></vehicle>\n";
  }
  return xml + "</routes>\n";
}

}  // namespace

std::optional<QString> outputOf(const QString& program, const QStringList& arguments) {
  QProcess process;
  process.start(program, arguments);
  if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
    return {};
  return process.readAllStandardOutput();
}

Result<StepFigures> runJolt(const FieldPlan& plan, int threads) {
  const auto output =
      outputOf(QCoreApplication::applicationDirPath() + "/grouser-bench-jolt", {plan.name, QString::number(threads)});
  const QStringList words = output.value_or("").split(' ');
  if (words.size() != 5) {
    return failure(
        "Jolt is skipped. To get it: micromamba create -p FOLDER -c conda-forge jolt-physics=5.5, then "
        "cmake build -DJolt_ROOT=FOLDER. It needs AVX2.");
  }
  return StepFigures{words[0].toDouble(), words[1].toDouble(), words[2].toDouble(), words[3].toDouble(),
                     words[4].toDouble()};
}

// Each row of SUMO's summary has the clock's milliseconds as its "duration". Two rows leave out loading and settling.
Result<StepFigures> runSumo(const CityPlan& plan, int threads) {
  constexpr double step = 0.017;  // It counts in whole milliseconds.
  const QTemporaryDir folder;
  const auto text = [](double number) { return QString::number(number); };
  const auto missing = failure("SUMO is skipped. To get it: apt-get install sumo");
  if (!writeFile(folder.filePath("routes.xml").toStdString(), sumoRoutes(plan)) ||
      !outputOf("netgenerate", {"--grid", "--grid.number", text(plan.streets), "--grid.length", text(CityPlan::block),
                                "--default.lanenumber", text(CityPlan::lanes), "--default-junction-type",
                                "traffic_light", "--no-turnarounds", "-o", folder.filePath("net.xml")}))
    return missing;
  const std::optional<QString> summary =
      outputOf("sumo", {"-n", folder.filePath("net.xml"), "-r", folder.filePath("routes.xml"), "--step-length",
                        text(step), "--end", text((CityPlan::settlingSteps + CityPlan::timedSteps) * step),
                        "--xml-validation", "never", "--threads", text(threads), "--no-step-log", "--no-warnings",
                        "--summary-output", "stdout", "--summary-output.period", "1.02"});
  if (!summary) return missing;
  StepFigures figures;
  std::vector<Vec2> clock;  // Simulated and real seconds.
  const QRegularExpression row(R"re(time="([\d.]+)".* running="(\d+)".* meanSpeed="([\d.]+)".* duration="(\d+)")re");
  for (const QRegularExpressionMatch& match : row.globalMatch(*summary)) {
    if (match.captured(1).toDouble() < CityPlan::settlingSteps * step) continue;
    if (match.captured(2).toInt() < 0.99 * plan.cars) return failure("SUMO found no room for its cars.");
    clock.emplace_back(match.captured(1).toDouble(), match.captured(4).toDouble() / 1000);
    figures.meanSpeed += (match.captured(3).toDouble() - figures.meanSpeed) / static_cast<double>(clock.size());
  }
  if (clock.size() < 2 || clock[0].y < 1e9) return failure("SUMO is skipped, as this version's summary has no clock.");
  const Vec2 passed = clock.back() - clock.front();
  figures.cpuSeconds = figures.wallSeconds = passed.y / passed.x * step;
  return figures;
}

}  // namespace grouser
