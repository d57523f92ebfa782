#pragma once

#include <QIcon>
#include <QLabel>
#include <string>

#include "simcore/core/math.h"

namespace grouser {

void applyTheme(bool light = false);
bool isLightTheme();
/// From resources/icons, in the theme's ink and sharp at any scale.
QIcon iconNamed(const QString& name);

/// A label that shows markup as the text it is.
QLabel* plainLabel(const QString& text = {}, bool wraps = false);
/// The same for a tool tip, which has no such setting.
QString plainTip(const std::string& text);
/// "top_speed" as "Top speed".
QString titleOf(const std::string& key);

inline QColor toQColor(const Colour& colour) { return QColor::fromRgbF(colour.r, colour.g, colour.b); }

}  // namespace grouser
