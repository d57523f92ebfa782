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

void addStates(QRenderPass& drawing, Pass pass, int decal) {
  const bool onTop = pass >= Pass::Outline || pass == Pass::Mask;
  auto* culling = new QCullFace;
  culling->setMode(pass == Pass::Ground ? QCullFace::Back : QCullFace::NoCulling);
  drawing.addRenderState(culling);
  auto* depth = new QDepthTest;
  depth->setDepthFunction(onTop ? QDepthTest::Always : QDepthTest::LessOrEqual);
  drawing.addRenderState(depth);
  if (pass >= Pass::Blend) {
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

QEffect* Effects::get(const QString& shader, Pass pass, const QStringList& options) {
  QByteArray header = "#version 330 core\n#define QUALITY " + QByteArray::number(static_cast<int>(quality)) + '\n';
  header += pass == Pass::Shadow  ? "#define SHADOW\n"
            : pass == Pass::Mask  ? "#define MASK\n"
            : pass == Pass::Blend ? "#define BLEND\n"
                                  : "";
  for (const QString& option : options) header += "#define " + option.toUtf8() + '\n';
  QEffect*& effect = effects_[shader + header];
  if (effect) return effect;

  auto* program = new QShaderProgram;
  program->setVertexShaderCode(header + shaderSource(shader + ".vert"));
  program->setFragmentShaderCode(header + shaderSource("lighting.glsl") + shaderSource(shader + ".frag"));
  auto* drawing = new QRenderPass;
  drawing->setShaderProgram(program);
  drawing->addFilterKey(filterKeyFor(pass));
  addStates(*drawing, pass, static_cast<int>(options.filter("DECAL").size()));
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
