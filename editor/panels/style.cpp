#include "editor/panels/style.h"

#include <QApplication>
#include <QPalette>

#include "importers/files/files.h"

namespace grouser {

void applyTheme() {
  QApplication::setStyle("Fusion");
  QPalette palette(QColor(0x3a3e45), QColor(0x2b2e34));
  palette.setColor(QPalette::Base, QColor(0x202227));
  palette.setColor(QPalette::AlternateBase, QColor(0x26292e));
  palette.setColor(QPalette::Highlight, QColor(0x3d6ea8));
  palette.setColor(QPalette::ToolTipBase, QColor(0x17191c));
  palette.setColor(QPalette::PlaceholderText, QColor(0x858b95));
  for (const auto role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText, QPalette::HighlightedText}) {
    palette.setColor(role, QColor(0xe1e4e9));
    palette.setColor(QPalette::Disabled, role, QColor(0x767c86));
  }
  QApplication::setPalette(palette);
  QApplication::setWindowIcon(iconNamed("grouser"));
}

QIcon iconNamed(const QString& name) {
  static QHash<QString, QIcon> icons;
  QIcon& icon = icons[name];
  if (icon.isNull()) icon = QIcon(":/icons/" + name + ".svg");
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
