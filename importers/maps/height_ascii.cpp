// Decodes the Esri ASCII grid: a header of keywords and numbers, then the heights, row by row from the north. Values
// are separated by any white space, and a row need not be a line.
#include <algorithm>
#include <map>
#include <optional>
#include <string_view>

#include "importers/files/files.h"
#include "importers/maps/height_formats.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

class GridWords {
 public:
  explicit GridWords(std::string_view text) : text_(text) { advance(); }

  /// The current word, or an empty view at the end of the text.
  std::string_view current() const { return text_.substr(start_, end_ - start_); }
  void advance() {
    constexpr std::string_view space = " \t\r\n\x1a";
    start_ = std::min(text_.find_first_not_of(space, end_), text_.size());
    end_ = std::min(text_.find_first_of(space, start_), text_.size());
  }
  bool isNan() const { return lowered(current()) == "nan" || lowered(current()) == "-nan"; }
  std::string complaint(const std::string& wanted) const {
    return "line " + std::to_string(1 + std::ranges::count(text_.substr(0, start_), '\n')) + " has " +
           inQuotes(current().substr(0, 30)) + " where an Esri ASCII grid has " + wanted;
  }

 private:
  std::string_view text_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
};

using GridHeader = std::map<std::string, double>;

Result<GridHeader> readGridHeader(GridWords& words) {
  GridHeader header;
  for (; !words.current().empty() && !parseNumber(words.current()) && !words.isNan(); words.advance()) {
    // dx and dy are GDAL's extension for cells that are not square.
    const std::string key = lowered(words.current());
    if (std::ranges::count(
            split("ncols nrows xllcorner yllcorner xllcenter yllcenter cellsize dx dy nodata_value", ' '), key) == 0)
      return failure(words.complaint("a keyword such as ncols, or a height"));
    words.advance();
    const std::optional<double> value = parseNumber(words.current());
    if (!value && !(key == "nodata_value" && words.isNan())) return failure(words.complaint("the number for " + key));
    if (value) header[key] = *value;
  }
  if (header.contains("cellsize")) header["dx"] = header["dy"] = header["cellsize"];
  for (const char* key : {"ncols", "nrows", "dx", "dy"}) {
    if (!(header[key] > 0 && header[key] < 1e9))
      return failure(std::string("its header lacks a positive ") + (key[0] == 'd' ? "cellsize" : key));
  }
  return header;
}

}  // namespace

Result<Heightmap> decodeAsciiGrid(const std::string& bytes) {
  const std::string text = decodeText(bytes);
  GridWords words(text);
  Result<GridHeader> read = readGridHeader(words);
  if (!read) return failure(read.error());
  GridHeader& header = *read;
  Heightmap map{static_cast<int>(header["ncols"]), static_cast<int>(header["nrows"]), {}, true};
  if (const Result<> fits = checkHeightmapSize(map.columns, map.rows); !fits) return failure(fits.error());

  const std::size_t count = static_cast<std::size_t>(map.columns) * map.rows;
  const double noData = header.contains("nodata_value") ? header["nodata_value"] : -9999;
  constexpr double largest = std::numeric_limits<float>::max();
  for (; !words.current().empty(); words.advance()) {
    const std::optional<double> value = parseNumber(words.current());
    if (!value && !words.isNan()) return failure(words.complaint("a height"));
    if (map.values.size() == count) return failure(words.complaint("no more heights, by its ncols and nrows"));
    map.values.push_back(!value || *value == noData ? noHeight
                                                    : static_cast<float>(std::clamp(*value, -largest, largest)));
  }
  if (map.values.size() < count) {
    return failure("it has " + std::to_string(map.values.size()) + " of the " + std::to_string(count) +
                   " heights that its header promises");
  }

  const Vec2 cell(header["dx"], header["dy"]);
  const Vec2 southWest(header.contains("xllcenter") ? header["xllcenter"] : header["xllcorner"] + cell.x / 2,
                       header.contains("yllcenter") ? header["yllcenter"] : header["yllcorner"] + cell.y / 2);
  map.georeference = {southWest + Vec2(0, cell.y * (map.rows - 1)), {cell.x, 0}, {0, -cell.y}};
  return map;
}

}  // namespace grouser
