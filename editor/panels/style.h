// The editor's light and dark themes, its icons, and helpers for showing text safely.
#pragma once

#include <QIcon>
#include <QLabel>
#include <string>

#include "simcore/core/math.h"

namespace grouser {

void applyTheme(bool light = false);
bool isLightTheme();
/// Loads an SVG from resources/icons. The icon follows the theme's colour and is sharp at any scale.
QIcon iconNamed(const QString& name);

/// A label that shows its text literally, and never interprets it as HTML.
QLabel* plainLabel(const QString& text = {}, bool wraps = false);
/// Escapes text for a tool tip, since tool tips have no plain-text mode.
QString plainTip(const std::string& text);
/// Turns a field's key into a title: "top_speed" becomes "Top speed".
QString titleOf(const std::string& key);

inline QColor toQColor(const Colour& colour) { return QColor::fromRgbF(colour.r, colour.g, colour.b); }

}  // namespace grouser
