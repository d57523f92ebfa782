#include "importers/maps/building_looks.h"

#include <QString>

#include "importers/maps/map_tags.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

/// A colour tag is a hex code or a name. The names get the shades of paint and tile, since mappers write "red" for
/// brick.
std::optional<Colour> colourTagged(const Tags& tags, const std::string& key) {
  static const std::map<std::string, std::uint32_t> names{
      {"white", 0xf0eee8},     {"black", 0x38383a},     {"grey", 0x96969a},      {"gray", 0x96969a},
      {"lightgrey", 0xc8c8ca}, {"lightgray", 0xc8c8ca}, {"silver", 0xc0c2c6},    {"darkgrey", 0x5c5c60},
      {"darkgray", 0x5c5c60},  {"red", 0xb0503c},       {"darkred", 0x80382e},   {"maroon", 0x7a3630},
      {"brown", 0x84603f},     {"orange", 0xdc9452},    {"yellow", 0xe6d084},    {"beige", 0xe2d4b4},
      {"cream", 0xefe4c4},     {"tan", 0xcdb088},       {"pink", 0xe4b4ac},      {"salmon", 0xe0a088},
      {"green", 0x6c8f6c},     {"blue", 0x6a8cb4},      {"lightblue", 0xa8c4dc}, {"lightyellow", 0xf0e8b8}};
  const std::string value =
      lowered(trimmed(tags.of(tags.contains(key + ":colour") ? key + ":colour" : key + ":color")));
  if (names.contains(value)) return rgb(names.at(value));
  if (!value.starts_with('#') || (value.size() != 4 && value.size() != 7)) return {};
  const std::string digits =
      value.size() == 7 ? value.substr(1) : std::string{value[1], value[1], value[2], value[2], value[3], value[3]};
  bool isHex = false;
  const std::uint32_t code = QString::fromStdString(digits).toUInt(&isHex, 16);
  return isHex ? std::optional(rgb(code)) : std::nullopt;
}

}  // namespace

void dressBuilding(Building& building, const MapWay& way, double area) {
  static const std::map<std::string, RoofShape> shapes{
      {"flat", RoofShape::Flat},          {"gabled", RoofShape::Gabled},  {"gambrel", RoofShape::Gabled},
      {"saltbox", RoofShape::Gabled},     {"round", RoofShape::Gabled},   {"hipped", RoofShape::Hipped},
      {"half-hipped", RoofShape::Hipped}, {"mansard", RoofShape::Hipped}, {"pyramidal", RoofShape::Pyramidal},
      {"dome", RoofShape::Pyramidal},     {"cone", RoofShape::Pyramidal}, {"onion", RoofShape::Pyramidal}};
  constexpr std::array tiles{0xb0603fU, 0xa3553bU, 0xbb7350U, 0x6d6a6cU},
      felts{0x8f8983U, 0xa29c94U, 0x7d7a78U, 0x988b7fU};
  constexpr double largestHouse = 450, tallestHouse = 15;
  const Tags& tags = way.tags;
  const std::string& use = tags.of("building");
  const auto number = static_cast<std::uint64_t>(way.id) / 4;
  building.windows = use != "roof" && use != "garage" && use != "garages" && use != "shed" && use != "carport";
  const bool isHouse =
      building.windows && area < largestHouse && building.height < tallestHouse && way.courtyards.empty();
  // A roof that is only guessed must not lower walls whose height was measured.
  const bool hasHeight = tags.contains("height") || tags.contains("building:height");
  const RoofShape usual = !isHouse || hasHeight || tags.contains("roof:shape") ? RoofShape::Flat
                          : number % 3 == 0                                    ? RoofShape::Gabled
                                                                               : RoofShape::Hipped;
  building.roof = shapes.contains(tags.of("roof:shape")) ? shapes.at(tags.of("roof:shape")) : usual;
  if (const std::optional<double> rise = lengthIn(tags.of("roof:height")); rise >= 0.1)
    building.roofHeight = std::min(*rise, 500.0);
  // Storeys are counted up to the eaves, but a height is measured to the ridge.
  if (building.roof != RoofShape::Flat && !hasHeight) {
    building.roofHeight = building.roofHeight.value_or(std::round(std::clamp(2.5 * std::sqrt(area), 10.0, 40.0)) / 10);
    building.height += *building.roofHeight;
  }
  building.colour = colourTagged(tags, "building").value_or(building.colour);
  building.roofColour =
      colourTagged(tags, "roof").value_or(rgb((building.roof == RoofShape::Flat ? felts : tiles)[number % 4]));
}

}  // namespace grouser
