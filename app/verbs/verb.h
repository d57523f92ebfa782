// The base class of the verbs (the subcommands of `grouser`), and the helpers that they share.
#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "importers/project/output_guard.h"

namespace grouser {

enum ExitStatus { Done = 0, Refused = 1, WrongUsage = 2 };

/// A command-line argument, or an option where its name starts with '-'.
struct Option {
  std::string name;
  std::variant<bool*, int*, std::uint64_t*, double*, std::string*, std::vector<std::string>*> value;
  std::string help;
  bool required = false;
  double min = 0;
  double max = 1e9;
};

/// A subcommand. It lists its options as data, so that only command_line.cpp includes CLI11's heavy header.
class Verb {
 public:
  virtual ~Verb() = default;

  /// Checks what the parser cannot, such as combinations of options. A failure exits with `WrongUsage`.
  virtual Result<> checkUsage() const { return {}; }
  virtual ExitStatus run() = 0;

  std::string name;
  std::string help;
  std::vector<Option> options;
  bool draws = false;
};

/// Prints a message to standard error.
ExitStatus refuse(const std::string& message, ExitStatus status = Refused);
void warn(const std::string& message);
void print(const std::string& text);
/// Parses numbers that have `separator` between them. Returns an empty list if any part is not a number.
std::vector<double> numbersIn(const std::string& text, char separator);
/// Refuses an output path with a project's or a model's extension, so that a typing error cannot overwrite one.
Result<> checkOutputName(const std::string& path, const std::string& ending);
ExitStatus writeOutput(const OutputGuard& guard, const std::string& path, std::string_view bytes);

/// What every verb that works on a project takes: the project, and --set.
struct ProjectArguments {
  std::string source;
  std::vector<std::string> assignments;
  OutputGuard guard;  ///< Protects the project's files, once the project is open.

  void addTo(Verb& verb, const std::string& name, const std::string& help);
  /// Opens the project, prints its warnings and applies --set.
  Result<Project> open();
  /// Like `open`, for a project that the caller has built.
  Result<Project> finish(Result<Project> project);
  /// The source's contents, if the source is a pipe. They are cached, because a pipe can be read only once.
  const std::optional<Result<std::string>>& piped() const;
  /// Like `open`, but leaves the warnings for the caller to report.
  Result<Project> openQuietly();

 private:
  Result<Project> read() const;
  Result<Project> assign(Result<Project> project);

  mutable std::optional<Result<std::string>> piped_;
};

/// Every verb except `editVerb`, which has no name on the command line.
std::vector<std::unique_ptr<Verb>> allVerbs();

std::unique_ptr<Verb> editVerb();
std::unique_ptr<Verb> inspectVerb();
std::unique_ptr<Verb> importVerb();
std::unique_ptr<Verb> checkVerb();
std::unique_ptr<Verb> runVerb();
std::unique_ptr<Verb> playVerb();
std::unique_ptr<Verb> trialVerb();
std::unique_ptr<Verb> renderVerb();
std::unique_ptr<Verb> exportVerb();
std::unique_ptr<Verb> packVerb();
std::unique_ptr<Verb> mergeVerb();
std::unique_ptr<Verb> fieldsVerb();

}  // namespace grouser
