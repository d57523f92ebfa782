// The start page: a dialog that offers the templates, the samples and the recent files.
#pragma once

#include <QDialog>
#include <string>
#include <string_view>

namespace grouser {

class StartPage : public QDialog {
 public:
  StartPage(QWidget& window, const QStringList& recent);

  /// Set when the dialog is accepted: a source to open, or `flatGround`, `browse` or `tutorial`.
  std::string chosen;
  static constexpr std::string_view flatGround = "new";
  static constexpr std::string_view browse = "open";
  static constexpr std::string_view tutorial = "tutorial";
};

}  // namespace grouser
