#include "app/godot/binding.h"

#include <list>

namespace grouser::godot {

void registerMethod(const char* className, const char* name, MethodCall call, const Signature& signature,
                    std::initializer_list<const char*> argumentNames) {
  assert(argumentNames.size() == signature.arguments.size());
  auto noName = nameOf("");
  auto noHint = stringOf("");
  std::list<Owned<Type::StringName>> names;
  std::vector<PropertyInfo> arguments;
  for (const char* argument : argumentNames) {
    auto& own = names.emplace_back([&](void* memory) { engine.makeName(memory, argument, 0); });
    arguments.push_back({signature.arguments[arguments.size()], own.get(), noName.get(), 0, noHint.get()});
  }
  const PropertyInfo result{signature.result, noName.get(), noName.get(), 0, noHint.get()};
  const std::vector<std::uint32_t> metadata(arguments.size());
  auto methodName = nameOf(name);
  // Godot calls a vararg method only with Variants, so there is no second way of calling to write.
  const MethodInfo info{.name = methodName.get(),
                        .call = call,
                        .flags = MethodInfo::normal | MethodInfo::vararg,
                        .hasResult = signature.result != Type::Nil,
                        .result = &result,
                        .argumentCount = static_cast<std::uint32_t>(arguments.size()),
                        .arguments = arguments.data(),
                        .argumentMetadata = metadata.data()};
  engine.registerMethod(engine.library, nameOf(className).get(), &info);
}

bool checkArguments(std::initializer_list<Type> types, const void* const* arguments, std::int64_t count,
                    CallError& error) {
  const auto wanted = static_cast<std::int32_t>(types.size());
  if (count != wanted) {
    error = {count < wanted ? CallError::TooFewArguments : CallError::TooManyArguments, 0, wanted};
    return false;
  }
  for (std::int32_t i = 0; i < wanted; ++i) {
    if (engine.typeOf(arguments[i]) == types.begin()[i]) continue;
    error = {CallError::InvalidArgument, i, static_cast<std::int32_t>(types.begin()[i])};
    return false;
  }
  return true;
}

}  // namespace grouser::godot
