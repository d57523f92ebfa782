#include "editor/panels/trial_dialog.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>
#include <utility>

#include "editor/export/trial_report.h"
#include "editor/panels/style.h"
#include "importers/files/files.h"

namespace grouser {

TrialDialog::TrialDialog(QWidget& parent) : QDialog(&parent), status_(plainLabel({}, true)), table_(new QTreeWidget) {
  setWindowTitle("Trial");
  resize(460, 520);
  table_->setHeaderLabels({"On asphalt", "Now", "Before", ""});
  table_->setRootIsDecorated(false);
  table_->setAlternatingRowColors(true);
  for (const auto& [column, pixels] : {std::pair(0, 190), {1, 70}, {2, 70}, {3, 60}})
    table_->header()->resizeSection(column, pixels);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  save_ = buttons->addButton("Save Report…", QDialogButtonBox::ActionRole);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::hide);
  connect(save_, &QPushButton::clicked, this, &TrialDialog::saveReport);
  connect(&poll_, &QTimer::timeout, this, &TrialDialog::collect);
  auto* column = new QVBoxLayout(this);
  column->addWidget(status_);
  column->addWidget(table_);
  column->addWidget(buttons);
}

void TrialDialog::start(TrialSubject subject, OutputGuard guard) {
  guard_ = std::move(guard);
  show();
  raise();
  if (running_.valid()) return;
  status_->setText("Running the trials…");
  table_->setEnabled(false);
  save_->setEnabled(false);
  running_ = std::async(std::launch::async, runTrials, std::move(subject));
  poll_.start(50);
}

void TrialDialog::collect() {
  if (running_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  poll_.stop();
  before_ = std::exchange(report_, running_.get());
  if (before_->figures.empty() || before_->vehicle != report_.vehicle) before_.reset();
  table_->clear();
  for (const TrialFigure& figure : report_.figures) {
    const std::string earlier = before_ ? figureText({.value = (*before_)[figure.key]}) : "";
    new QTreeWidgetItem(table_, {toQt(figure.title), toQt(figureText(figure)), toQt(earlier), toQt(figure.unit)});
  }
  status_->setText(toQt(report_.vehicle));
  table_->setEnabled(true);
  save_->setEnabled(true);
}

void TrialDialog::saveReport() {
  QFileDialog dialog(this, "Save the report", {}, "Web pages (*.html)");
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix("html");
  if (dialog.exec() != Accepted) return;
  const QString path = dialog.selectedFiles()[0];
  const Result<> written = guard_.write(path.toStdString(), trialHtml(report_, before_ ? &*before_ : nullptr));
  status_->setText(written ? "Saved " + path : "Cannot write " + path + ": " + toQt(written.error()) + ".");
}

}  // namespace grouser
