#include "editor/viewport/effects.h"

#include <QFile>

#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QPolygonOffset>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>

namespace grouser {
namespace {

using namespace Qt3DRender;

QByteArray shaderSource(const QString& name) {
  QFile file(":/shaders/" + name);
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void addStates(QRenderPass& drawing, Pass pass, int decal, bool isCulled) {
  const bool onTop = pass >= Pass::Enlarge || pass == Pass::Mask;
  auto* culling = new QCullFace;
  culling->setMode(pass == Pass::Ground || isCulled ? QCullFace::Back : QCullFace::NoCulling);
  drawing.addRenderState(culling);
  auto* depth = new QDepthTest;
  depth->setDepthFunction(onTop ? QDepthTest::Always : QDepthTest::LessOrEqual);
  drawing.addRenderState(depth);
  if (pass >= Pass::Blend && pass != Pass::Enlarge) {
    auto* blend = new QBlendEquationArguments;
    blend->setSourceRgb(QBlendEquationArguments::SourceAlpha);
    blend->setDestinationRgb(QBlendEquationArguments::OneMinusSourceAlpha);
    blend->setSourceAlpha(QBlendEquationArguments::Zero);
    blend->setDestinationAlpha(QBlendEquationArguments::One);
    drawing.addRenderState(blend);
    drawing.addRenderState(new QNoDepthMask);
  }
  if (pass == Pass::Shadow || decal) {
    auto* offset = new QPolygonOffset;
    offset->setScaleFactor(decal ? -0.7F * static_cast<float>(decal) : 1.5F);
    offset->setDepthSteps(decal ? -4.F * static_cast<float>(decal) : 8);
    drawing.addRenderState(offset);
  }
}

}  // namespace

QFilterKey* filterKeyFor(Pass pass) {
  auto* key = new QFilterKey;
  key->setName("pass");
  key->setValue(static_cast<int>(pass));
  return key;
}

void Effects::compile(const Program& source) const {
  const QByteArray vertex = shaderSource(source.shader + ".vert");
  const QByteArray fragment = shaderSource("lighting.glsl") + shaderSource(source.shader + ".frag");
  QByteArray header = source.header;
  // A shader gets only the defines that it uses, so that it stays the same when another changes.
  for (const auto& [name, value] : defines_) {
    if ((vertex + fragment).contains(name.toUtf8())) header += QString("#define %1 %2\n").arg(name).arg(value).toUtf8();
  }
  source.program->setVertexShaderCode(header + vertex);
  source.program->setFragmentShaderCode(header + fragment);
}

bool Effects::define(const QString& name, int value) {
  if (std::exchange(defines_.at(name), value) == value) return false;
  for (const auto& [key, program] : programs_) compile(program);
  return true;
}

QEffect* Effects::get(const QString& shader, Pass pass, const QStringList& options) {
  QByteArray header = "#version 330 core\n#define QUALITY " + QByteArray::number(static_cast<int>(quality)) + '\n';
  header += pass == Pass::Shadow  ? "#define SHADOW\n"
            : pass == Pass::Mask  ? "#define MASK\n"
            : pass == Pass::Blend ? "#define BLEND\n"
                                  : "";
  for (const QString& option : options) {
    if (option != "CULLED") header += "#define " + option.toUtf8() + '\n';
  }
  const bool isCulled = options.contains("CULLED");
  QEffect*& effect = effects_[shader + header + (isCulled ? "CULLED" : "")];
  if (effect) return effect;

  Program& program = programs_[shader + header];
  if (!program.program) compile(program = {new QShaderProgram(owner_), shader, header});
  auto* drawing = new QRenderPass;
  drawing->setShaderProgram(program.program);
  drawing->addFilterKey(filterKeyFor(pass));
  addStates(*drawing, pass, static_cast<int>(options.filter("DECAL").size()), isCulled);
  auto* technique = new QTechnique;
  technique->graphicsApiFilter()->setApi(QGraphicsApiFilter::OpenGL);
  technique->graphicsApiFilter()->setProfile(QGraphicsApiFilter::CoreProfile);
  technique->graphicsApiFilter()->setMajorVersion(3);
  technique->graphicsApiFilter()->setMinorVersion(3);
  technique->addRenderPass(drawing);
  effect = new QEffect;
  effect->addTechnique(technique);
  effect->setParent(owner_);
  return effect;
}

}  // namespace grouser
