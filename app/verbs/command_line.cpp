#include "app/verbs/command_line.h"

#include <QApplication>
#include <clocale>

#include <CLI/CLI.hpp>

#include "app/verbs/display.h"
#include "app/verbs/verb.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

void addOption(CLI::App& command, const Option& option) {
  const auto add = [&]<class T>(T* value) {
    if constexpr (std::is_same_v<T, bool>) {
      return command.add_flag(option.name, *value, option.help);
    } else if constexpr (std::is_arithmetic_v<T>) {
      // Normalise the number's text for CLI11, which accepts neither "0,5" nor an integer written as "2.0".
      return command.add_option(option.name, *value, option.help)->transform([=](const std::string& text) {
        const double number = parseNumber(text).value_or(-infinity);
        if (number < option.min || number > option.max || (std::is_integral_v<T> && number != std::trunc(number))) {
          throw CLI::ValidationError(std::string("must be a ") + (std::is_integral_v<T> ? "whole " : "") +
                                     "number from " + formatNumber(option.min) + " to " + formatNumber(option.max) +
                                     ", not " + text);
        }
        const bool isDigits = text.find_first_not_of("0123456789") == std::string::npos;
        return isDigits && !text.starts_with('0') ? text : formatNumber(number, 17);
      });
    } else if constexpr (std::is_same_v<T, std::string>) {
      return command.add_option(option.name, *value, option.help);
    } else {
      return command.add_option(option.name, *value, option.help)
          ->allow_extra_args(false)
          ->check(
              [](const std::string& text) { return text.find('=') == std::string::npos ? "must be PATH=VALUE" : ""; });
    }
  };
  std::visit(add, option.value)->required(option.required);
}

int runWithApplication(Verb& verb, char* program) {
  if (const Result<> usage = verb.checkUsage(); !usage) return refuse(usage.error(), WrongUsage);
  int argc = 1;
  std::unique_ptr<QCoreApplication> application;
  if (verb.draws) {
    auto connected = connectToDisplay(argc, &program);
    if (!connected) return refuse(connected.error());
    application = std::move(*connected);
  } else {
    application = std::make_unique<QCoreApplication>(argc, &program);
  }
  std::setlocale(LC_NUMERIC, "C");  // Qt adopts the user's locale, but numbers in files must not depend on it.
  return verb.run();
}

}  // namespace

std::vector<std::unique_ptr<Verb>> allVerbs() {
  std::vector<std::unique_ptr<Verb>> verbs;
  for (const auto make : {inspectVerb, importVerb, checkVerb, runVerb, playVerb, trialVerb, renderVerb, exportVerb,
                          packVerb, mergeVerb, fieldsVerb})
    verbs.push_back(make());
  return verbs;
}

int runCommandLine(int argc, char** argv) {
  CLI::App parser("Grouser: a level editor and simulator for tanks, cars and traffic.", "grouser");
  parser.set_version_flag("--version", "Grouser " GROUSER_VERSION);
  parser.require_subcommand(0, 1);
  const std::unique_ptr<Verb> editor = editVerb();
  for (const Option& option : editor->options) addOption(parser, option);
  const std::vector<std::unique_ptr<Verb>> verbs = allVerbs();
  for (const auto& verb : verbs) {
    CLI::App& command = *parser.add_subcommand(verb->name, verb->help);
    for (const Option& option : verb->options) addOption(command, option);
  }
  try {
    parser.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return parser.exit(error) == 0 ? Done : WrongUsage;
  }
  for (const auto& verb : verbs) {
    if (!parser.got_subcommand(verb->name)) continue;
    if (parser.count("FILE") + parser.count("--set") > 0)
      return refuse("The verb must come first. See grouser --help.", WrongUsage);
    return runWithApplication(*verb, argv[0]);
  }
  return runWithApplication(*editor, argv[0]);
}

}  // namespace grouser
