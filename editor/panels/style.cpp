#include "editor/panels/style.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>
#include <map>
#include <tuple>

#include "importers/files/files.h"

namespace grouser {

namespace {

class ThemedIcon : public QIconEngine {
 public:
  explicit ThemedIcon(QByteArray svg) : svg_(std::move(svg)) {}

  QIconEngine* clone() const override { return new ThemedIcon(svg_); }
  void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State /*state*/) override {
    const bool dark = isLightTheme() && mode != QIcon::Selected;
    painter->save();
    painter->setOpacity(mode == QIcon::Disabled ? 0.35 : 1);
    QSvgRenderer(QByteArray(svg_).replace("#d5d9e0", dark ? "#343941" : "#d5d9e0")).render(painter, area);
    painter->restore();
  }
  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap& drawn = pixmaps_[{size.width(), mode, isLightTheme()}];
    if (!drawn.isNull()) return drawn;
    drawn = QPixmap(size);
    drawn.fill(Qt::transparent);
    QPainter painter(&drawn);
    paint(&painter, drawn.rect(), mode, state);
    painter.end();
    return drawn;
  }

 private:
  QByteArray svg_;
  std::map<std::tuple<int, QIcon::Mode, bool>, QPixmap> pixmaps_;
};

}  // namespace

void applyTheme(bool light) {
  const auto pick = [light](unsigned inDark, unsigned inLight) { return QColor(light ? inLight : inDark); };
  QApplication::setStyle("Fusion");
  QPalette palette(pick(0x3a3e45, 0xe2e4e8), pick(0x2b2e34, 0xeff0f2));
  palette.setColor(QPalette::Base, pick(0x202227, 0xffffff));
  palette.setColor(QPalette::AlternateBase, pick(0x26292e, 0xf5f6f8));
  palette.setColor(QPalette::Highlight, QColor(0x3d6ea8));
  palette.setColor(QPalette::Link, pick(0x7db4f5, 0x1f5fb0));
  palette.setColor(QPalette::ToolTipBase, pick(0x17191c, 0xfffdf0));
  palette.setColor(QPalette::PlaceholderText, pick(0x858b95, 0x7b818b));
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, pick(0xe1e4e9, 0x1d2024));
    palette.setColor(QPalette::Disabled, role, pick(0x767c86, 0x9a9fa8));
  }
  palette.setColor(QPalette::HighlightedText, QColor(0xf4f6f9));
  QApplication::setPalette(palette);
  QApplication::setWindowIcon(QIcon(":/icons/grouser.svg"));
  // Set each style sheet again, because Qt resolves its palette() colours only when it is set.
  for (QWidget* widget : QApplication::allWidgets()) {
    if (!widget->styleSheet().isEmpty()) widget->setStyleSheet(widget->styleSheet());
  }
}

bool isLightTheme() { return QApplication::palette().window().color().lightness() > 128; }

QIcon iconNamed(const QString& name) {
  // Leaked on purpose: a static's pixmaps would be destroyed after QApplication.
  static auto& icons = *new QHash<QString, QIcon>;
  QIcon& icon = icons[name];
  if (icon.isNull())
    icon = QIcon(
        new ThemedIcon(QByteArray::fromStdString(readFile(":/icons/" + name.toStdString() + ".svg").value_or(""))));
  return icon;
}

QLabel* plainLabel(const QString& text, bool wraps) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(wraps);
  label->setText(text);
  return label;
}

QString plainTip(const std::string& text) {
  return text.empty() ? QString() : "<p>" + toQt(text).toHtmlEscaped() + "</p>";
}

QString titleOf(const std::string& key) {
  QString title = toQt(key).replace('_', ' ');
  return title.left(1).toUpper() + title.mid(1);
}

}  // namespace grouser
