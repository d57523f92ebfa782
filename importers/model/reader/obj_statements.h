// Splits the text of an OBJ or an MTL file into its statements.
#pragma once

#include <functional>
#include <string_view>

namespace grouser {

/// Calls `visit` with each statement's keyword and the rest of it, without indentation or comment, and with lines that
/// end in a backslash joined to the next.
void forEachStatement(std::string_view text,
                      const std::function<void(std::string_view keyword, std::string_view rest)>& visit);

/// Removes the first word and the blanks after it from `text`, and returns the word. Empty at the end of the text.
std::string_view takeWord(std::string_view& text);
std::string_view withoutQuotes(std::string_view name);

}  // namespace grouser
