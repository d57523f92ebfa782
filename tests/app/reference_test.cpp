// The reference pages are made from the program's own tables. GROUSER_WRITE_REFERENCE has these tests write them.

#include "app/verbs/verb.h"
#include "app/window/dialogs.h"
#include "app/window/main_window.h"
#include "editor/export/field_reference.h"
#include "simcore/core/text.h"
#include "tests/support/checks.h"

namespace grouser {
namespace {

void expectPage(const std::string& name, const std::string& text) {
  const std::string path = SOURCE_FOLDER "/" + name;
  if (qEnvironmentVariableIsSet("GROUSER_WRITE_REFERENCE")) {
    EXPECT_TRUE(writeFile(path, text));
  }
  EXPECT_TRUE(readTextFile(path) == text) << name << " is out of date. Run ./dev reference.";
}

std::vector<std::unique_ptr<Verb>> everyVerb() {
  std::vector<std::unique_ptr<Verb>> verbs = allVerbs();
  verbs.insert(verbs.begin(), editVerb());
  return verbs;
}

std::string usageOf(const Option& option) {
  const std::array<const char*, 6> values{"", " N", " N", " NUMBER", " TEXT", " PATH=VALUE"};
  return joined(split(option.name, ','), ", ") + (option.name[0] == '-' ? values[option.value.index()] : "");
}

std::string usageOf(const Verb& verb) {
  std::string line = verb.name.empty() ? "grouser" : "grouser " + verb.name;
  for (const Option& option : verb.options) {
    if (option.name[0] == '-' && option.required) line += ' ' + split(option.name, ',')[0] + " OUTPUT";
    if (option.name[0] != '-') line += option.required ? ' ' + option.name : " [" + option.name + ']';
  }
  return line;
}

std::string roff(const std::string& text) { return toQt(text).replace('\\', "\\e").replace('-', "\\-").toStdString(); }

TEST(Reference, OfFieldsIsUpToDate) { expectPage("docs/fields.md", fieldReference()); }

TEST(Reference, OfVerbsIsUpToDate) {
  std::string page =
      "# Verbs and options\n\nWhat `grouser --help` and `man grouser` list. [Command line](commands.md) explains what "
      "they read and write.\n`./dev reference` writes this page.\n";
  for (const auto& verb : everyVerb()) {
    page += "\n## `" + usageOf(*verb) + "`\n\n" + verb->help + ".\n";
    if (!verb->options.empty()) page += "\n| Argument | Meaning |\n|---|---|\n";
    for (const Option& option : verb->options) page += "| `" + usageOf(option) + "` | " + option.help + " |\n";
  }
  expectPage("docs/verbs.md", page);
}

TEST(Reference, ForManIsUpToDate) {
  std::string page = R"(.\" ./dev reference writes this page.
.TH GROUSER 1 "" Grouser "User Commands"
.SH NAME
grouser \- level editor and simulator for tanks, cars and traffic
.SH SYNOPSIS
.nf
)";
  for (const auto& verb : everyVerb()) page += roff(usageOf(*verb)) + '\n';
  page += R"(.fi
.SH DESCRIPTION
Drop the model of a tank or a car on the editor, draw roads, and press F5.
The verbs do the same work without a window.
Only the editor and
.B render
need a display.
)";
  for (const auto& verb : everyVerb()) {
    page += ".SS " + roff(usageOf(*verb)) + '\n' + roff(verb->help) + ".\n";
    for (const Option& option : verb->options)
      page += ".TP\n.B " + roff(usageOf(option)) + '\n' + roff(option.help) + '\n';
  }
  expectPage("resources/install/grouser.1", page + R"(.SH EXIT STATUS
0 when done; 1 when the input was refused, or
.B check
found an error; 2 for wrong usage.
.SH ENVIRONMENT
.TP
.B GROUSER_IMPORT_SECONDS, GROUSER_IMPORT_MEGABYTES
How long, and with how much memory, a model may be read.
.SH FILES
.TP
.I ~/.config/grouser
Preferences, shortcuts and controls.
.TP
.I ~/.local/share/grouser/recovery
Copies of unsaved work.
.SH SEE ALSO
The manual begins with README.md, in
.I share/doc/grouser
under the installation's prefix.
)");
}

TEST(GuiReference, OfMenusAndKeysIsUpToDate) {
  MainWindow window;
  std::string page =
      "# Menus and keys\n\nEvery command, with the keys that it has at first. **Ctrl+P** finds one by its name, and "
      "*Edit > Shortcuts*\nchanges its keys. `./dev reference` writes this page.\n";
  QString menu;
  for (const ActionRow& row : actionTable(window, window.workspace(), window.dialogs())) {
    if (std::exchange(menu, row.menu) != row.menu)
      page += "\n## " + QString(menu).remove('&').toStdString() + "\n\n| Command | Keys |\n|---|---|\n";
    const QString keys = row.shortcut.isEmpty() ? "" : '`' + QString(row.shortcut).replace("; ", "`, `") + '`';
    if (!row.text.isEmpty())
      page += ("| " + QString(row.text).replace('/', " > ") + " | " + keys +
               (row.offInPlay ? ", not during play" : "") + " |\n")
                  .toStdString();
  }
  page += "\n## During play\n\n*Play > Controls* changes these.\n\n| Control | Keys | Gamepad |\n|---|---|---|\n";
  for (const Binding& row : Bindings().rows) {
    std::vector<std::string> keys;
    for (const int key : row.keys) {
      if (key != 0) keys.push_back('`' + keyName(key) + '`');
    }
    page += "| " + joined({row.title, joined(keys, ", "), row.pad.empty() ? "" : padName(row.pad)}, " | ") + " |\n";
  }
  expectPage("docs/shortcuts.md", page);
}

}  // namespace
}  // namespace grouser
