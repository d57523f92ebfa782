// `grouser fields`: prints the reference of every field that --set can change.
#include "app/verbs/verb.h"
#include "editor/export/field_reference.h"

namespace grouser {
namespace {

class FieldsVerb : public Verb {
 public:
  FieldsVerb() {
    name = "fields";
    help = "List every field that --set can change, with its default and range";
  }

  ExitStatus run() override {
    print(fieldReference());
    return Done;
  }
};

}  // namespace

std::unique_ptr<Verb> fieldsVerb() { return std::make_unique<FieldsVerb>(); }

}  // namespace grouser
