#pragma once

#include <QDialog>
#include <string>
#include <string_view>

namespace grouser {

/// Offers the templates, the samples and the recent files.
class StartPage : public QDialog {
 public:
  StartPage(QWidget& window, const QStringList& recent);

  /// Once it has been accepted: a source to open, or one of these.
  std::string chosen;
  static constexpr std::string_view flatGround = "new";
  static constexpr std::string_view browse = "open";
};

}  // namespace grouser
