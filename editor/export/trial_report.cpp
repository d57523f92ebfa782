#include "editor/export/trial_report.h"

#include "importers/files/files.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

constexpr std::string_view pageStyle =
    "body{font:15px/1.4 system-ui,sans-serif;color:#22262c;background:#fff;max-width:60em;margin:2em auto;padding:0 "
    "1em}"
    "table{border-collapse:collapse;margin:1em 0 2em}td{padding:.25em .6em;border-bottom:1px solid #e1e4e9}"
    "td:nth-child(2){text-align:right;font-weight:600}svg{width:29em;max-width:100%;margin:0 .8em 1em 0}";

QString escaped(const std::string& text) { return toQt(text).toHtmlEscaped(); }

/// An axis that ends on round numbers.
struct PlotAxis {
  PlotAxis(double least, double most) {
    const double rough = std::max(most - least, 1e-3) / 5;
    const double decade = std::pow(10, std::floor(std::log10(rough)));
    step = decade * (rough > 5 * decade ? 10 : rough > 2 * decade ? 5 : rough > decade ? 2 : 1);
    low = std::floor(least / step + 1e-3) * step;
    ticks = std::max(1, static_cast<int>(std::ceil((most - low) / step)));
  }
  double share(double value) const { return (value - low) / (step * ticks); }

  double low;
  double step;
  int ticks;
};

QString tableRow(const std::vector<std::string>& cells, const QString& tag = "td") {
  QString row = "<tr>";
  for (const std::string& cell : cells) row += '<' + tag + '>' + escaped(cell) + "</" + tag + '>';
  return row + "</tr>\n";
}

struct SettingRow {
  std::string path;
  std::string now;
  std::string before;
  bool differs = false;
};

std::string settingText(const Json& value) {
  if (value.is_number_float()) return formatNumber(value.get<double>(), std::abs(value.get<double>()) >= 1000 ? 0 : 3);
  if (!value.is_structured())
    return value.is_null() ? "-" : value.is_string() ? value.get<std::string>() : compactJson(value);
  std::vector<std::string> items;
  for (const Json& item : value) items.push_back(settingText(item));
  return '(' + joined(items, ", ") + ')';
}

void addSettingRows(std::vector<SettingRow>& rows, const std::string& prefix, const Json& now, const Json& before) {
  for (const auto& [key, value] : now.items()) {
    const Json earlier = before.is_object() ? before.value(key, Json()) : Json();
    if (value.is_object()) {
      addSettingRows(rows, prefix + key + '.', value, earlier);
    } else {
      rows.push_back({prefix + key, settingText(value), settingText(earlier)});
      rows.back().differs = before.is_object() && rows.back().now != rows.back().before;
    }
  }
}

/// One row for each plain field or list, named by its path.
std::vector<SettingRow> settingRows(const TrialReport& report, const TrialReport* before) {
  std::vector<SettingRow> rows;
  addSettingRows(rows, "", report.settings, before ? before->settings : Json());
  return rows;
}

/// An earlier run's points are drawn in grey.
QString plotSvg(const TrialPlot& plot, const std::vector<Vec2>& earlier) {
  Box extent{Vec3(0), Vec3(0)};
  for (const Vec2& point : plot.points) extent.add(Vec3(point, 0));
  for (const Vec2& point : earlier) extent.add(Vec3(point, 0));
  const PlotAxis across(extent.low.x, extent.high.x);
  const PlotAxis up(extent.low.y, extent.high.y);
  const double left = 60;
  const double bottom = 250;
  Vec2 size(380, 210);
  if (const Vec2 range(across.step * across.ticks, up.step * up.ticks); plot.isMap)
    size = range * std::min(size.x / range.x, size.y / range.y);

  QString svg =
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 460 300" font-size="12" font-family="sans-serif" role="img">)";
  const auto label = [&](double x, double y, const char* anchor, const std::string& text, const QString& more = {}) {
    svg += QString(R"(<text x="%1" y="%2" text-anchor="%3"%4>)").arg(x).arg(y).arg(anchor, more) + escaped(text) +
           "</text>";
  };
  const auto rule = [&](double x, double y, double width, double height) {
    svg += QString(R"(<path d="M%1 %2l%3 %4" stroke="#d9dde3"/>)").arg(x).arg(y).arg(width).arg(height);
  };
  label(left, 22, "start", plot.title, R"( font-size="15" font-weight="bold")");
  for (int i = 0; i <= across.ticks; ++i) {
    rule(left + size.x * i / across.ticks, bottom, 0, -size.y);
    label(left + size.x * i / across.ticks, bottom + 16, "middle", formatNumber(across.low + i * across.step));
  }
  for (int i = 0; i <= up.ticks; ++i) {
    rule(left, bottom - size.y * i / up.ticks, size.x, 0);
    label(left - 6, bottom + 4 - size.y * i / up.ticks, "end", formatNumber(up.low + i * up.step));
  }
  label(left + size.x / 2, bottom + 36, "middle", plot.xLabel);
  label(size.y / 2 - bottom, 18, "middle", plot.yLabel, R"x( transform="rotate(-90)")x");
  for (const auto& [points, colour] : {std::pair(&earlier, "#b4bac4"), {&plot.points, "#2f6fbd"}}) {
    if (points->empty()) continue;
    svg += QString(R"(<polyline fill="none" stroke="%1" stroke-width="2" points=")").arg(colour);
    for (const Vec2& point : *points)
      svg += QString("%1,%2 ")
                 .arg(left + size.x * across.share(point.x), 0, 'f', 1)
                 .arg(bottom - size.y * up.share(point.y), 0, 'f', 1);
    svg += "\"/>";
  }
  return svg + "</svg>\n";
}

}  // namespace

std::string figureText(const TrialFigure& figure) {
  if (!figure.value) return "-";
  return formatNumber(*figure.value, *figure.value >= 100 ? 0 : *figure.value >= 10 ? 1 : *figure.value >= 0.1 ? 2 : 3);
}

std::string trialTable(const TrialReport& report, const TrialReport* before) {
  QString table = toQt(report.vehicle) + (before ? ", and before" : "") + '\n';
  for (const TrialFigure& figure : report.figures) {
    table += "  " + toQt(figure.title).leftJustified(24) + toQt(figureText(figure)).rightJustified(8) +
             (before ? toQt(figureText({.value = (*before)[figure.key]})).rightJustified(8) : "") + ' ' +
             toQt(figure.unit) + '\n';
  }
  for (const SettingRow& row : settingRows(report, before)) {
    if (row.differs) table += toQt("  " + row.path + ": " + row.now + ", and before " + row.before + '\n');
  }
  return table.toStdString();
}

Json trialJson(const TrialReport& report) {
  Json json{{"vehicle", report.vehicle}, {"kind", choiceName(report.kind)}};
  for (const TrialFigure& figure : report.figures)
    json[figure.key] = figure.value ? Json(std::round(*figure.value * 1e4) / 1e4 + 0.0) : Json();
  json["settings"] = report.settings;
  return json;
}

Result<TrialReport> trialFromJson(const Json& json) {
  if (!json.is_object() || !json.contains("top_speed_kmh") || !json.value("vehicle", Json()).is_string())
    return failure("it is not what `grouser trial --json` prints");
  TrialReport report{json["vehicle"].get<std::string>()};
  for (const auto& [key, value] : json.items()) {
    if (value.is_number()) report.figures.push_back({key, {}, {}, value.get<double>()});
  }
  report.settings = json.value("settings", Json());
  return report;
}

std::string trialHtml(const TrialReport& report, const TrialReport* before) {
  const QString title = "Trial of " + escaped(report.vehicle);
  QString page = "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>" + title +
                 "</title>\n<style>" + toQt(pageStyle) + "</style>\n<h1>" + title +
                 "</h1>\n<p>Simulated by Grouser on asphalt. A dash marks what the vehicle cannot do.</p>\n<table>\n";
  if (before) page += tableRow({"", "Now", "Before", ""}, "th");
  for (const TrialFigure& figure : report.figures) {
    std::vector<std::string> cells{figure.title, figureText(figure), figure.unit};
    if (before) cells.insert(cells.end() - 1, figureText({.value = (*before)[figure.key]}));
    page += tableRow(cells);
  }
  page += "</table>\n";
  for (const TrialPlot& plot : report.plots) {
    const TrialPlot* earlier = nullptr;
    for (std::size_t i = 0; before && i < before->plots.size(); ++i) {
      if (before->plots[i].title == plot.title) earlier = &before->plots[i];
    }
    if (plot.points.size() > 1) page += plotSvg(plot, earlier ? earlier->points : std::vector<Vec2>());
  }
  page += "<h2>Settings</h2>\n<table>\n" + (before ? tableRow({"", "Now", "Before, if it differs"}, "th") : "");
  for (const SettingRow& row : settingRows(report, before))
    page += row.differs ? tableRow({row.path, row.now, row.before}) : tableRow({row.path, row.now});
  page += "</table>\n";
  return (page + "</html>\n").toStdString();
}

}  // namespace grouser
