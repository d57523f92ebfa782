#include "tests/support/old_fbx.h"

#include <QBuffer>
#include <QDataStream>
#include <variant>
#include <vector>

#include "importers/model/image.h"

namespace grouser {
namespace {

/// A record of an FBX 6.1 file, to be written in either form. A value is a number, a letter or text.
struct Old {
  std::string name;
  std::vector<std::variant<double, char, std::string>> values;
  std::vector<Old> children;

  std::string text() const {
    std::string line = name + ": ";
    for (const auto& value : values) {
      const auto* words = std::get_if<std::string>(&value);
      const std::string shown = name == "Content" ? QByteArray::fromStdString(*words).toBase64().toStdString()
                                : words           ? *words
                                                  : "";
      line += (&value == values.data() ? "" : "\r\n ,") +
              (words                ? '"' + shown + '"'
               : value.index() == 1 ? std::string(1, std::get<char>(value))
                                    : QString::number(std::get<double>(value), 'f', 3).toStdString());
    }
    for (const Old& child : children) line += (&child == children.data() ? " {\r\n" : "") + child.text();
    return line + (children.empty() ? "\r\n" : "}\r\n");
  }

  void write(QDataStream& out) const {
    const qint64 start = out.device()->pos();
    out << 0U << static_cast<quint32>(values.size()) << 0U << static_cast<quint8>(name.size());
    out.writeRawData(name.data(), static_cast<int>(name.size()));
    for (const auto& value : values) {
      if (value.index() == 0) out << quint8{'D'} << std::get<double>(value);
      if (value.index() == 1) out << quint8{'C'} << static_cast<quint8>(std::get<char>(value));
      if (value.index() != 2) continue;
      std::string words = std::get<std::string>(value);
      if (const std::size_t at = words.find("::"); at != std::string::npos)
        words = words.substr(at + 2) + std::string("\0\1", 2) + words.substr(0, at);
      (out << quint8{'S'}).writeBytes(words.data(), words.size());
    }
    for (const Old& child : children) child.write(out);
    if (!children.empty()) out << 0U << 0U << 0U << quint8{0};
    const qint64 end = out.device()->pos();
    out.device()->seek(start);
    out << static_cast<quint32>(end);
    out.device()->seek(end);
  }
};

}  // namespace

std::string oldFbx(bool binary, int version) {
  const auto property = [](const char* name, double x, double y, double z) {
    return Old{"Property", {name, name, "A+", x, y, z}};
  };
  const auto link = [](const char* child, const char* parent) { return Old{"Connect", {"OO", child, parent}}; };
  const auto matrix = [](const char* name, double x) {
    return Old{name, {1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., x, 0., 0., 1.}};
  };
  const Old mesh{
      "Model",
      {"Model::plate", "Mesh"},
      {{"Properties60", {}, {property("Lcl Translation", 0, 0, 0), property("GeometricScaling", 1, 1, 1)}},
       {"Vertices", {0., 0., 0., 1., 0., 0., 0., 2., 0., 0., 0., 3.}},
       {"PolygonVertexIndex", {0., 1., -3., 0., 2., -4.}},
       {"LayerElementTexture", {0.}, {{"MappingInformationType", {"ByPolygon"}}, {"TextureId", {-1., 0.}}}}}};
  const Old keys{"Key", {0., 0., 'U', 's', 0., 0., 'n', 46186158000., 4., 'L'}};
  const std::vector<Old> records{
      {"FBXHeaderExtension", {}, {{"FBXVersion", {1.0 * version}}}},
      {"Objects",
       {},
       {mesh,
        {"Model", {"Model::bone", "Limb"}, {{"Properties60", {}, {property("Lcl Translation", 5, 0, 0)}}}},
        {"Material", {"Material::paint", ""}, {{"Properties60", {}, {property("DiffuseColor", 0, 1, 0)}}}},
        {"Video",
         {"Video::red", "Clip"},
         {{"RelativeFilename", {"gone\\red.png"}}, {"Content", {encodePng({1, 1, {255, 0, 0, 255}})}}}},
        {"Texture", {"Texture::red", ""}, {{"Media", {"Video::red"}}, {"RelativeFilename", {"gone\\red.png"}}}},
        {"Deformer", {"Deformer::skin", "Skin"}},
        {"Deformer",
         {"SubDeformer::cluster", "Cluster"},
         {{"Indexes", {3.}}, {"Weights", {1.}}, matrix("Transform", -4), matrix("TransformLink", 4)}},
        {"GlobalSettings", {}, {{"Properties60", {}, {{"Property", {"UnitScaleFactor", "double", "", 100.}}}}}}}},
      {"Connections",
       {},
       {link("Model::plate", "Model::Scene"), link("Model::bone", "Model::Scene"),
        link("Material::paint", "Model::plate"), link("Texture::red", "Model::plate"),
        link("Deformer::skin", "Model::plate"), link("SubDeformer::cluster", "Deformer::skin"),
        link("Model::bone", "SubDeformer::cluster")}},
      {"Takes",
       {},
       {{"Take",
         {"lift"},
         {{"Model",
           {"Model::bone"},
           {{"Channel",
             {"Transform"},
             {{"Channel", {"T"}, {{"Channel", {"X"}, {{"Default", {5.}}}}, {"Channel", {"Y"}, {keys}}}}}}}}}}}}};
  QBuffer buffer;
  buffer.open(QIODevice::ReadWrite);
  QDataStream out(&buffer);
  out.setByteOrder(QDataStream::LittleEndian);
  if (binary) buffer.write("Kaydara FBX Binary  \0\x1a\0", 23), out << version;
  for (const Old& record : records) binary ? record.write(out) : void(buffer.write(record.text().c_str()));
  return buffer.data().toStdString();
}

}  // namespace grouser
