#include "editor/viewport/frame_graph.h"

#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderPassFilter>
#include <Qt3DRender/QRenderTarget>
#include <Qt3DRender/QRenderTargetOutput>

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
  shadowSkipping_ = new QNoDraw(shadows);
  shadowClearing_ =
      static_cast<QClearBuffers*>(addPass(shadowSkipping_, Pass::Shadow, QClearBuffers::DepthBuffer)->parentNode());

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
  smallTarget_ = intoTarget(picture);
  smallScene_ = {attach(*smallTarget_, QRenderTargetOutput::Color0, {1, 1}),
                 attach(*smallTarget_, QRenderTargetOutput::Depth, {1, 1})};
  smallScene_[0]->setMinificationFilter(QAbstractTexture::Linear);
  smallScene_[0]->setMagnificationFilter(QAbstractTexture::Linear);
  sceneViewport_ = new QViewport(smallTarget_);
  addPass(sceneViewport_, Pass::Scene, QClearBuffers::ColorDepthBuffer)
      ->addParameter(new QParameter("shadowMap", shadowMap));
  // Draw the ground and the sky after the models, so that the depth test spares a software renderer the hidden pixels.
  for (const Pass pass : {Pass::Ground, Pass::Sky, Pass::Blend})
    addPass(sceneViewport_, pass, QClearBuffers::None)->addParameter(new QParameter("shadowMap", shadowMap));
  addPass(picture, Pass::Enlarge, QClearBuffers::None)->addParameter(new QParameter("smallScene", smallScene_[0]));
  addPass(picture, Pass::Outline, QClearBuffers::None)->addParameter(new QParameter("outlineMask", outlineMask));
  addPass(picture, Pass::Overlay, QClearBuffers::None);
  capture = new QRenderCapture(addPass(picture, Pass::Text, QClearBuffers::None));
}

void FrameGraph::setDrawsShadows(bool draws) const {
  shadowSkipping_->setEnabled(!draws);
  shadowClearing_->setBuffers(draws ? QClearBuffers::DepthBuffer : QClearBuffers::None);
}

bool FrameGraph::setResolution(double share, const QSize& pixels) const {
  smallTarget_->setEnabled(share < 1);
  sceneViewport_->setNormalizedRect({0, 1 - share, share, share});
  if (share == 1 || pixels == QSize(smallScene_[0]->width(), smallScene_[0]->height())) return false;
  for (QTexture2D* texture : smallScene_) texture->setSize(pixels.width(), pixels.height());
  return true;
}

}  // namespace grouser
