#include "editor/panels/guess_choice.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>
#include <map>

#include "editor/document/commands.h"
#include "editor/panels/style.h"
#include "editor/panels/thumbnail.h"
#include "importers/files/files.h"
#include "simcore/view/vehicle_pose.h"

namespace grouser {
namespace {

constexpr int answerPixels = 130;

QImage drawAnswer(const std::shared_ptr<const Model>& model, const Rig& rig, const std::string& what) {
  Instance instance{{}, {applyRig(model, rig)}};
  instance.pose.resize(instance.look.model->chassis.roles.size());
  // A turret shows only when it is turned. The angles are in radians.
  const std::array angles{what == "turret" ? TurretAngles{1.5, 0.2} : TurretAngles{}};
  poseTurrets(instance, angles);
  return drawThumbnail(instance.look, answerPixels, instance.pose);
}

QString captionOf(const Rig& rig, const std::string& what) {
  if (what == "kind") return rig.kind == RigKind::None ? "Scenery" : titleOf(choiceName(rig.kind));
  if (what == "turret") return rig.turret.empty() ? "Nothing turns" : "This turns";
  return what == "up" ? "This is upright" : "The front faces you";
}

}  // namespace

GuessChoice::GuessChoice(Document& document) : document_(document), question_(plainLabel({}, true)) {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins({});
  grid->addWidget(question_, 0, 0, 1, 2);
  for (int i = 0; i < 2; ++i) {
    QToolButton* button = buttons_[i] = new QToolButton;
    button->setObjectName(i == 0 ? "firstAnswer" : "secondAnswer");
    button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    button->setIconSize({answerPixels, answerPixels});
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(button, &QToolButton::clicked, this,
            [this, i] { replaceRig(document_, document_.selectedAsset(), Rig(doubt_.answers[i]), "Settle a guess"); });
    grid->addWidget(button, 1, i);
  }
  hide();
}

void GuessChoice::refresh() {
  hide();
  isStale_ = job_.isBusy();
  const AssetEntry* asset = document_.level().asset(document_.selectedAsset());
  if (isStale_ || !asset || !hasDoubt(asset->rig)) return;
  const std::shared_ptr<const Model> model = document_.models().assets().model(asset->path);
  if (!model) return;
  job_.start([this, model, rig = asset->rig, name = fileStem(asset->path)]() -> std::function<void()> {
    const std::optional<RigDoubt> doubt = findDoubt(*model, rig, name);
    std::array<QImage, 2> pictures;
    for (int i = 0; doubt && i < 2; ++i) pictures[i] = drawAnswer(model, doubt->answers[i], doubt->what);
    return [this, doubt, pictures] {
      if (isStale_) return refresh();
      if (doubt) showDoubt(*doubt, pictures);
    };
  });
}

void GuessChoice::showDoubt(const RigDoubt& doubt, const std::array<QImage, 2>& pictures) {
  static const std::map<std::string, QString> wordings{{"up", "Check this: which way up does it stand?"},
                                                       {"kind", "Check this: what is it?"},
                                                       {"turret", "Check this: does it have a turret?"},
                                                       {"forward", "Check this: which picture shows its front?"}};
  doubt_ = doubt;
  question_->setText(wordings.at(doubt.what));
  for (int i = 0; i < 2; ++i) {
    buttons_[i]->setIcon(QPixmap::fromImage(pictures[i]));
    buttons_[i]->setText(captionOf(doubt.answers[i], doubt.what) + (i == 0 ? "\n(keep)" : "\n(change)"));
  }
  show();
  if (std::ranges::count(askedAbout_, document_.selectedAsset()) > 0) return;
  askedAbout_.push_back(document_.selectedAsset());
  Q_EMIT asked();
}

}  // namespace grouser
