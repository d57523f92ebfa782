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

QString plotSvg(const TrialPlot& plot) {
  Box extent{Vec3(0), Vec3(0)};
  for (const Vec2& point : plot.points) extent.add(Vec3(point, 0));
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
  svg += R"(<polyline fill="none" stroke="#2f6fbd" stroke-width="2" points=")";
  for (const Vec2& point : plot.points) {
    svg += QString("%1,%2 ")
               .arg(left + size.x * across.share(point.x), 0, 'f', 1)
               .arg(bottom - size.y * up.share(point.y), 0, 'f', 1);
  }
  return svg + "\"/></svg>\n";
}

}  // namespace

std::string figureText(const TrialFigure& figure) {
  if (!figure.value) return "-";
  return formatNumber(*figure.value, *figure.value >= 100 ? 0 : *figure.value >= 10 ? 1 : *figure.value >= 0.1 ? 2 : 3);
}

std::string trialTable(const TrialReport& report) {
  QString table = toQt(report.vehicle) + '\n';
  for (const TrialFigure& figure : report.figures) {
    table += "  " + toQt(figure.title).leftJustified(24) + toQt(figureText(figure)).rightJustified(8) + ' ' +
             toQt(figure.unit) + '\n';
  }
  return table.toStdString();
}

Json trialJson(const TrialReport& report) {
  Json json{{"vehicle", report.vehicle}, {"kind", choiceName(report.kind)}};
  for (const TrialFigure& figure : report.figures)
    json[figure.key] = figure.value ? Json(std::round(*figure.value * 1e4) / 1e4 + 0.0) : Json();
  return json;
}

std::string trialHtml(const TrialReport& report) {
  const QString title = "Trial of " + escaped(report.vehicle);
  QString page = "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>" + title +
                 "</title>\n<style>" + toQt(pageStyle) + "</style>\n<h1>" + title +
                 "</h1>\n<p>Simulated by Grouser on asphalt. A dash marks what the vehicle cannot do.</p>\n<table>\n";
  for (const TrialFigure& figure : report.figures) {
    page += "<tr><td>" + escaped(figure.title) + "</td><td>" + escaped(figureText(figure)) + "</td><td>" +
            escaped(figure.unit) + "</td></tr>\n";
  }
  page += "</table>\n";
  for (const TrialPlot& plot : report.plots) {
    if (plot.points.size() > 1) page += plotSvg(plot);
  }
  return (page + "</html>\n").toStdString();
}

}  // namespace grouser
