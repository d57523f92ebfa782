// `grouser merge`: resolves a git merge conflict in a project, field by field.
#include "app/verbs/verb.h"
#include "importers/project/git_merge.h"
#include "importers/project/project_file.h"

namespace grouser {
namespace {

class MergeVerb : public Verb {
 public:
  MergeVerb() {
    name = "merge";
    help = "Finish a git merge that has left a project in conflict";
    options = {{"PROJECT", &path_, "The project that holds conflict markers", true},
               {"--ours", &ours_, "Where both branches have changed one field, keep the checked-out branch's value"},
               {"--theirs", &theirs_, "Keep the other branch's value there"}};
  }

  Result<> checkUsage() const override {
    if (ours_ && theirs_) return failure("Give --ours or --theirs, not both.");
    return {};
  }

  ExitStatus run() override {
    const Result<MergedLevel> merged = mergeFromGit(path_, theirs_ ? MergeSide::Theirs : MergeSide::Ours);
    if (!merged) return refuse(merged.error());
    if (!merged->conflicts.empty() && !ours_ && !theirs_)
      return refuse(describeConflicts(*merged) + " Give --ours or --theirs to choose. All else is taken from both.");
    const Result<SavedProject> saved = saveProject(merged->level, path_);
    if (!saved) return refuse(saved.error());
    if (!saved->note.empty()) warn(saved->note);
    print("Merged " + path_ + ". Add it and its terrain folder with git add, and commit.\n");
    return Done;
  }

 private:
  std::string path_;
  bool ours_ = false;
  bool theirs_ = false;
};

}  // namespace

std::unique_ptr<Verb> mergeVerb() { return std::make_unique<MergeVerb>(); }

}  // namespace grouser
