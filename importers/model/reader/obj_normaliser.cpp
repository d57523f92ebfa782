#include "importers/model/reader/obj_normaliser.h"

#include <cstddef>
#include <optional>
#include <set>
#include <utility>

#include "importers/files/files.h"
#include "importers/model/reader/file_system.h"
#include "importers/model/reader/obj_statements.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

void appendStatement(std::string& text, std::string_view keyword, std::string_view rest) {
  text.append(keyword).append(1, ' ').append(rest) += '\n';
}

/// Appends a "v", "vt" or "vn" statement with at most `most` numbers, writing ".5" as "0.5". Returns their count.
std::size_t appendVector(std::string& text, std::string_view keyword, std::string_view numbers, std::size_t most) {
  text += keyword;
  std::size_t count = 0;
  for (; !numbers.empty() && count < most; ++count) {
    const std::string_view number = takeWord(numbers);
    text.append(number.starts_with('.') ? " 0" : " ").append(number);
  }
  return count;
}

/// Takes the options off the front of a map statement, which leaves the file's name.
TextureMapping takeMapOptions(std::string_view& rest) {
  static const std::set<std::string_view> withWord{"-blendu", "-blendv", "-cc", "-clamp", "-imfchan", "-type"};
  static const std::set<std::string_view> withNumbers{"-bm", "-boost", "-mm", "-o", "-s", "-t", "-texres"};
  TextureMapping mapping;
  for (std::string_view ahead = rest;; rest = ahead) {
    const std::string_view option = takeWord(ahead);
    if (withWord.contains(option)) {
      if (takeWord(ahead) == "on" && option == "-clamp") mapping.wrap = {Wrap::Clamp, Wrap::Clamp};
      continue;
    }
    if (!withNumbers.contains(option)) break;
    for (int axis = 0; axis < 3; ++axis) {
      std::string_view after = ahead;
      const std::optional<double> number = parseNumber(takeWord(after));
      if (!number || after.empty()) break;
      ahead = after;
      if (axis < 2 && option == "-s") mapping.transform.scale[axis] = static_cast<float>(*number);
      if (axis < 2 && option == "-o") mapping.transform.offset[axis] = static_cast<float>(*number);
    }
  }
  // An MTL's V runs up the image, and ours down.
  mapping.transform.offset.y = 1 - mapping.transform.scale.y - mapping.transform.offset.y;
  return mapping;
}

class MtlGatherer {
 public:
  MtlGatherer(PlainObj& plain, FileLocator& locator, std::vector<std::string>& warnings)
      : plain_(plain), locator_(locator), warnings_(warnings) {}

  /// The format lets "mtllib" list several files, but exporters also write a single name that contains spaces.
  void addLibraries(std::string_view list) {
    if (locator_.locateOrBeside(std::string(withoutQuotes(list)))) return addLibrary(std::string(withoutQuotes(list)));
    const char* start = list.data();
    while (!list.empty()) {
      const std::string_view word = takeWord(list);
      if (!list.empty() && !lowered(word).ends_with(".mtl") && !lowered(word).ends_with(".mtl\"")) continue;
      addLibrary(std::string(withoutQuotes({start, word.data() + word.size()})));
      start = list.data();
    }
  }

 private:
  void addLibrary(const std::string& reference) {
    if (!named_.insert(reference).second) return;
    std::optional<std::string> path = locator_.locateOrBeside(reference);
    // A model that was renamed along with its MTL still names the old one.
    if (!path) path = locator_.locate(fileStem(locator_.modelPath()) + ".mtl");
    const std::string name = toQt(reference).toStdString();
    if (!path)
      return warnings_.push_back("The material library " + name + " was not found. Put it " + locator_.rightPlace() +
                                 ".");
    Result<std::string> text = readFile(locator_.record(reference, *path), limits::textMegabytes);
    if (!text) return warnings_.push_back("Cannot read the material library " + name + ": " + text.error() + ".");
    if (!read_.insert(*path).second) return;
    folder_ = reference.substr(0, reference.find_last_of("/\\") + 1);
    forEachStatement(withoutByteOrderMark(std::move(*text)),
                     [this](std::string_view keyword, std::string_view rest) { addStatement(keyword, rest); });
  }

  void addStatement(std::string_view keyword, std::string_view rest) {
    const std::string kind = lowered(keyword);
    if (kind == "newmtl") material_ = rest;
    if (kind.starts_with("map_") || kind == "bump" || kind == "norm") return addMap(keyword, rest);
    // A single number means grey, so repeat it for red, green and blue.
    if ((kind == "kd" || kind == "ke") && parseNumber(rest))
      return appendStatement(plain_.materials, keyword, joined(std::vector(3, std::string(rest)), " "));
    appendStatement(plain_.materials, keyword, rest);
  }

  void addMap(std::string_view keyword, std::string_view rest) {
    const TextureMapping mapping = takeMapOptions(rest);
    if (lowered(keyword) == "map_kd") plain_.mappings[material_] = mapping;
    const std::string image(withoutQuotes(rest));
    // The path is from the MTL's own folder, though some exporters give it from the model's.
    if (!image.empty())
      appendStatement(plain_.materials, keyword, locator_.locate(folder_ + image) ? folder_ + image : image);
  }

  PlainObj& plain_;
  FileLocator& locator_;
  std::vector<std::string>& warnings_;
  std::set<std::string> named_;
  std::set<std::string> read_;
  std::string folder_;    ///< The folder of the MTL being read, as the model spells it.
  std::string material_;  ///< The name of the material being defined.
};

/// A vertex is X, Y and Z, then perhaps W, or red, green, blue and perhaps alpha.
constexpr std::size_t numbersWithColour = 6;

bool hasColour(std::string_view numbers) {
  for (std::size_t i = 1; i < numbersWithColour; ++i) takeWord(numbers);
  return !numbers.empty();
}

}  // namespace

PlainObj normaliseObj(std::string_view text, FileLocator& locator, std::vector<std::string>& warnings) {
  PlainObj plain;
  MtlGatherer gatherer(plain, locator, warnings);
  bool coloured = false;
  forEachStatement(text, [&](std::string_view keyword, std::string_view rest) {
    if (keyword == "mtllib") gatherer.addLibraries(rest);
    coloured = coloured || (keyword == "v" && hasColour(rest));
  });

  std::string& geometry = plain.geometry;
  // Reserve a little extra: the output is slightly longer than the input, and growing would double the memory.
  geometry.reserve(text.size() + text.size() / 16);
  if (!plain.materials.empty()) appendStatement(geometry, "mtllib", PlainObj::libraryName);
  forEachStatement(text, [&](std::string_view keyword, std::string_view rest) {
    if (keyword == "v") {
      // W is dropped, since it applies only to curves. Assimp needs a colour on every vertex or on none.
      const bool own = coloured && hasColour(rest);
      appendVector(geometry, keyword, rest, own ? numbersWithColour : 3);
      geometry += coloured && !own ? " 1 1 1\n" : "\n";
    } else if (keyword == "vt") {
      geometry += appendVector(geometry, keyword, rest, 2) == 1 ? " 0\n" : "\n";
    } else if (keyword == "vn") {
      appendVector(geometry, keyword, rest, 3);
      geometry += '\n';
    } else if (keyword != "mtllib") {
      appendStatement(geometry, keyword, rest);
    }
  });
  return plain;
}

}  // namespace grouser
