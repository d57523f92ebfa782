// The window that shows the manual.
#pragma once

#include <QWidget>

namespace grouser {

/// `page` is a path from the manual's top folder, such as "docs/tutorial.md". It stays open beside the editor.
void showManual(QWidget& window, const QString& page);

}  // namespace grouser
