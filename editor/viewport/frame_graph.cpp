#include "editor/viewport/frame_graph.h"

#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderPassFilter>
#include <Qt3DRender/QRenderTarget>
#include <Qt3DRender/QRenderTargetOutput>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QViewport>

#include "editor/viewport/effects.h"
#include "editor/viewport/view_volumes.h"

namespace grouser {
namespace {

using namespace Qt3DRender;

QRenderTargetSelector* intoTarget(QFrameGraphNode* parent) {
  auto* selector = new QRenderTargetSelector(parent);
  selector->setTarget(new QRenderTarget);
  return selector;
}

QTexture2D* attach(QRenderTargetSelector& selector, QRenderTargetOutput::AttachmentPoint point, const QSize& size) {
  auto* texture = new QTexture2D;
  texture->setFormat(point == QRenderTargetOutput::Depth ? QAbstractTexture::D24 : QAbstractTexture::RGBA8_UNorm);
  texture->setSize(size.width(), size.height());
  auto* output = new QRenderTargetOutput;
  output->setAttachmentPoint(point);
  output->setTexture(texture);
  selector.target()->addOutput(output);
  return texture;
}

QRenderPassFilter* addPass(QFrameGraphNode* parent, Pass pass, QClearBuffers::BufferType cleared) {
  auto* clear = new QClearBuffers(parent);
  clear->setBuffers(cleared);
  clear->setClearColor(QColor(0, 0, 0, pass == Pass::Mask ? 0 : 255));
  auto* filter = new QRenderPassFilter(clear);
  filter->addMatch(filterKeyFor(pass));
  return filter;
}

}  // namespace

FrameGraph::FrameGraph(QObject& surface, const QSize& offscreen)
    : root(new QRenderSurfaceSelector), shared(new QTechniqueFilter(new QViewport(root))) {
  root->setSurface(&surface);
  QRenderTargetSelector* shadows = intoTarget(shared);
  QTexture2D* shadowMap =
      attach(*shadows, QRenderTargetOutput::Depth, {ViewVolumes::shadowSide, ViewVolumes::shadowSide});
  shadowMap->setMinificationFilter(QAbstractTexture::Linear);
  shadowMap->setMagnificationFilter(QAbstractTexture::Linear);
  shadowMap->setComparisonMode(QAbstractTexture::CompareRefToTexture);
  shadowMap->setComparisonFunction(QAbstractTexture::CompareLessEqual);
  addPass(shadows, Pass::Shadow, QClearBuffers::DepthBuffer);

  QRenderTargetSelector* masking = intoTarget(shared);
  outlineMask = attach(*masking, QRenderTargetOutput::Color0, {1, 1});
  addPass(masking, Pass::Mask, QClearBuffers::ColorBuffer);

  QFrameGraphNode* picture = shared;
  if (offscreen.isValid()) {
    root->setExternalRenderTargetSize(offscreen);
    QRenderTargetSelector* target = intoTarget(shared);
    attach(*target, QRenderTargetOutput::Color0, offscreen);
    attach(*target, QRenderTargetOutput::Depth, offscreen);
    picture = target;
  }
  addPass(picture, Pass::Scene, QClearBuffers::ColorDepthBuffer)->addParameter(new QParameter("shadowMap", shadowMap));
  // Draw the ground and the sky after the models, so that the depth test spares a software renderer the hidden pixels.
  for (const Pass pass : {Pass::Ground, Pass::Sky, Pass::Blend})
    addPass(picture, pass, QClearBuffers::None)->addParameter(new QParameter("shadowMap", shadowMap));
  addPass(picture, Pass::Outline, QClearBuffers::None)->addParameter(new QParameter("outlineMask", outlineMask));
  addPass(picture, Pass::Overlay, QClearBuffers::None);
  capture = new QRenderCapture(addPass(picture, Pass::Text, QClearBuffers::None));
}

}  // namespace grouser
