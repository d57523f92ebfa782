#include "app/window/manual.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialog>
#include <QDir>
#include <QImage>
#include <QPushButton>
#include <QTextBlock>
#include <QTextBrowser>

namespace grouser {
namespace {

/// Where `cmake --install` puts the manual, or else the sources, for a program in build/bin.
QDir manualFolder() {
  const QDir program(QCoreApplication::applicationDirPath());
  return {program.absoluteFilePath(program.exists("../share/doc/grouser/docs") ? "../share/doc/grouser" : "../..")};
}

class ManualPage : public QTextBrowser {
 public:
  ManualPage() {
    setOpenExternalLinks(true);
    document()->setDocumentMargin(16);
  }

 protected:
  QVariant loadResource(int type, const QUrl& name) override {
    constexpr int widestPicture = 760;
    QVariant loaded = QTextBrowser::loadResource(type, name);
    if (type != QTextDocument::ImageResource) return loaded;
    const QImage image = QImage::fromData(loaded.toByteArray());
    return image.width() > widestPicture ? image.scaledToWidth(widestPicture, Qt::SmoothTransformation) : image;
  }

  /// Qt gives Markdown's headings no anchors, so a link's fragment is matched against their words.
  void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override {
    QTextBrowser::doSetSource(name, type);
    const auto lettersOf = [](const QString& text) {
      return text.toLower().removeIf([](QChar letter) { return !letter.isLetterOrNumber(); });
    };
    for (QTextBlock block = document()->begin(); name.hasFragment() && block.isValid(); block = block.next()) {
      if (block.blockFormat().headingLevel() == 0 || lettersOf(block.text()) != lettersOf(name.fragment())) continue;
      moveCursor(QTextCursor::End);
      return setTextCursor(QTextCursor(block));
    }
  }
};

}  // namespace

void showManual(QWidget& window, const QString& page) {
  auto* dialog = window.findChild<QDialog*>("manual");
  if (!dialog) {
    dialog = new QDialog(&window);
    dialog->setObjectName("manual");
    dialog->setWindowTitle("Grouser's manual");
    dialog->resize(840, 700);
    auto* text = new ManualPage;
    auto* back = new QPushButton("Back");
    auto* contents = new QPushButton("Contents");
    auto* close = new QPushButton("Close");
    QObject::connect(back, &QPushButton::clicked, text, &QTextBrowser::backward);
    QObject::connect(contents, &QPushButton::clicked, text, [&window] { showManual(window, "README.md"); });
    QObject::connect(close, &QPushButton::clicked, dialog, &QDialog::close);
    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {back, contents, close}) buttons->addWidget(button);
    buttons->insertStretch(2);
    auto* column = new QVBoxLayout(dialog);
    column->addLayout(buttons);
    column->addWidget(text);
  }
  const QString path = QDir::cleanPath(manualFolder().absoluteFilePath(page));
  auto* text = dialog->findChild<QTextBrowser*>();
  QFile::exists(path) ? text->setSource(QUrl::fromLocalFile(path))
                      : text->setPlainText("The manual is not installed. It should be at " + path + '.');
  dialog->show();
  dialog->raise();
}

}  // namespace grouser
