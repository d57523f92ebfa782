#include "importers/rigging/lamps.h"

#include <algorithm>
#include <map>

#include "importers/model/image.h"
#include "simcore/core/random.h"

namespace grouser {
namespace {

/// An area at each end, seen from that end.
struct EndAreas {
  double ahead = 0;
  double behind = 0;

  void add(double side, double area) { (side > 0 ? ahead : behind) += area; }
  /// From -1 to 1. A difference of less than about `least` counts for little.
  double lead(double least) const { return (ahead - behind) / (ahead + behind + least); }
};

class Palette {
 public:
  Vec3f colourAt(const Material& material, const Vertex& vertex) {
    const Vec3f plain = material.colour.vector() * Vec3f(vertex.colour) / 255.F;
    if (!material.texture || !std::isfinite(vertex.uv.x + vertex.uv.y)) return plain;
    const auto [entry, isNew] = images_.try_emplace(material.texture.get());
    if (isNew) entry->second = decodeImage(*material.texture).value_or(Pixels());
    const Pixels& image = entry->second;
    if (image.bytes.empty()) return plain;
    const glm::ivec2 size(image.width, image.height);
    const glm::ivec2 at = glm::min(glm::ivec2(glm::fract(vertex.uv) * Vec2f(size)), size - 1);
    const std::uint8_t* texel = &image.bytes[4 * (static_cast<std::size_t>(at.y) * size.x + at.x)];
    return plain * Vec3f(texel[0], texel[1], texel[2]) / 255.F;
  }

 private:
  std::map<const Image*, Pixels> images_;
};

bool isRed(const Vec3f& colour) { return colour.r > 0.3 && std::max(colour.g, colour.b) < 0.4 * colour.r; }

}  // namespace

Evidence weighLamps(const Survey& survey, const Box& body) {
  constexpr double endShare = 0.2;  // Of the length, in which lamps are looked for.
  constexpr double samplesOnEnd = 1500;
  const double endArea = body.size().x * body.size().y;
  Palette palette;
  Random random(1);
  EndAreas all, red, named, glass;
  double passed = 0;
  for (const Mesh& mesh : survey.model.meshes) {
    const std::vector<int>& islands = survey.ofNode[mesh.node];
    if (std::ranges::none_of(islands, [&](int island) { return survey.isFree(island); })) continue;
    const Material& material = survey.model.materials[mesh.material];
    const std::string names = material.name + ' ' + survey.model.nodes[mesh.node].name;
    const double says =
        static_cast<int>(hasHint(names, {"headlight", "headlamp", "frontlight", "grill", "grille"})) -
        static_cast<int>(hasHint(names, {"tail", "taillight", "brakelight", "backlight", "rearlight", "exhaust"}));
    const bool isGlass = material.blends || hasHint(names, {"glass", "window", "windscreen", "windshield"});
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
      const auto at = [&](std::size_t k) {
        return transformPoint(survey.fromModel, mesh.restPosition(mesh.indices[first + k]));
      };
      const Vec3 a = at(0), b = at(1), c = at(2);
      const double area = std::abs(glm::cross(b - a, c - a).z) / 2;
      const double place = ((a.z + b.z + c.z) / 3 - body.centre().z) / body.size().z;
      if (isGlass) glass.add(place, area);
      if (std::abs(place) < 0.5 - endShare || std::abs(place) > 0.51) continue;
      all.add(place, area);
      if (says != 0) named.add(place * says, area);
      const auto vertex = [&](std::size_t k) { return mesh.vertices[mesh.indices[first + k]]; };
      for (passed += area * samplesOnEnd / endArea; passed > 1; --passed) {
        const Vertex onEdge = vertexBetween(vertex(1), vertex(2), static_cast<float>(random.uniform()));
        const Vertex sample = vertexBetween(vertex(0), onEdge, static_cast<float>(std::sqrt(random.uniform())));
        if (isRed(palette.colourAt(material, sample))) red.add(place, endArea / samplesOnEnd);
      }
    }
  }
  // Where much of it is red, that is its paint.
  const bool isPaintedRed = red.ahead + red.behind > 0.15 * (all.ahead + all.behind);
  Evidence evidence;
  evidence.add(Feature::RedLamps, isPaintedRed ? 0 : -red.lead(0.004 * endArea));
  evidence.add(Feature::NamedLamps, named.lead(0.002 * endArea));
  evidence.add(Feature::Windscreen, glass.lead(0.05 * endArea));
  return evidence;
}

}  // namespace grouser
