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

/// A verb lists its options as data, so that only one file needs the parser's heavy header.
class Verb {
 public:
  virtual ~Verb() = default;

  /// For what the parser cannot check. A failure is wrong usage.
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
/// Numbers with a separator between them. Empty if one is no number.
std::vector<double> numbersIn(const std::string& text, char separator);
/// Keeps a slip of the hand from writing a picture or a table over a project or a model.
Result<> checkOutputName(const std::string& path, const std::string& ending);
ExitStatus writeOutput(const OutputGuard& guard, const std::string& path, std::string_view bytes);

/// What every verb that works on a project takes: the project, and --set.
struct ProjectArguments {
  std::string source;
  std::vector<std::string> assignments;
  OutputGuard guard;  ///< Knows the project's files once that has been opened.

  void addTo(Verb& verb, const std::string& name, const std::string& help);
  /// Prints the project's warnings.
  Result<Project> open();
  /// The same for one that was made otherwise.
  Result<Project> finish(Result<Project> project);
  /// What the source held, if it is a pipe. A pipe can be read only once, so this keeps it.
  const std::optional<Result<std::string>>& piped() const;
  /// For a verb that reports the warnings itself.
  Result<Project> openQuietly();

 private:
  Result<Project> read() const;
  Result<Project> assign(Result<Project> project);

  mutable std::optional<Result<std::string>> piped_;
};

/// All but the editor.
std::vector<std::unique_ptr<Verb>> allVerbs();

std::unique_ptr<Verb> editVerb();
std::unique_ptr<Verb> inspectVerb();
std::unique_ptr<Verb> importVerb();
std::unique_ptr<Verb> checkVerb();
std::unique_ptr<Verb> runVerb();
std::unique_ptr<Verb> trialVerb();
std::unique_ptr<Verb> renderVerb();
std::unique_ptr<Verb> exportVerb();
std::unique_ptr<Verb> packVerb();
std::unique_ptr<Verb> mergeVerb();
std::unique_ptr<Verb> fieldsVerb();

}  // namespace grouser
