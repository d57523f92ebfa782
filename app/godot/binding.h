// Makes a C++ class into a Godot class that derives from RefCounted, with some of its member functions as methods.
#pragma once

#include <cassert>
#include <tuple>
#include <utility>

#include "app/godot/conversions.h"

namespace grouser::godot {

struct Signature {
  Type result = Type::Nil;
  std::vector<Type> arguments;
};

void registerMethod(const char* className, const char* name, MethodCall call, const Signature& signature,
                    std::initializer_list<const char*> argumentNames);
/// Returns false, and fills in `error`, unless the arguments have exactly these types.
bool checkArguments(std::initializer_list<Type> types, const void* const* arguments, std::int64_t count,
                    CallError& error);

template <class Member>
struct MethodOf;

template <class Owner, class Returned, class... Arguments>
struct MethodOf<Returned (Owner::*)(Arguments...)> {
  static Signature signature() {
    Signature types{Type::Nil, {Convert<std::decay_t<Arguments>>::type...}};
    if constexpr (!std::is_void_v<Returned>) types.result = Convert<Returned>::type;
    return types;
  }

  template <class Native, auto member>
  static void call(void*, void* instance, const void* const* given, std::int64_t count, void* result,
                   CallError* error) {
    if (!checkArguments({Convert<std::decay_t<Arguments>>::type...}, given, count, *error)) return;
    const auto arguments = [&]<std::size_t... place>(std::index_sequence<place...>) {
      return std::tuple(static_cast<Native*>(instance), Convert<std::decay_t<Arguments>>::read(given[place])...);
    }
    (std::index_sequence_for<Arguments...>());
    if constexpr (std::is_void_v<Returned>) {
      std::apply(member, arguments);
    } else {
      Convert<Returned>::write(result, std::apply(member, arguments));
    }
  }
};

template <class Owner, class Returned, class... Arguments>
struct MethodOf<Returned (Owner::*)(Arguments...) const> : MethodOf<Returned (Owner::*)(Arguments...)> {};

/// `Native::className` is the class's name in Godot.
template <class Native>
struct Class {
  static void add() {
    const ClassInfo info{.create = create,
                         .destroy = [](void*, void* instance) { delete static_cast<Native*>(instance); }};
    engine.registerClass(engine.library, nameOf(Native::className).get(), nameOf("RefCounted").get(), &info);
  }
  static void remove() { engine.unregisterClass(engine.library, nameOf(Native::className).get()); }

  template <auto member>
  static void method(const char* name, std::initializer_list<const char*> argumentNames = {}) {
    using Method = MethodOf<decltype(member)>;
    registerMethod(Native::className, name, Method::template call<Native, member>, Method::signature(), argumentNames);
  }

 private:
  static void* create(void*, std::uint8_t) {
    static constexpr BindingCallbacks none;
    void* object = engine.constructObject(nameOf("RefCounted").get());
    auto* instance = new Native;
    engine.setInstance(object, nameOf(Native::className).get(), instance);
    engine.setBinding(object, &Native::className, instance, &none);
    return object;
  }
};

}  // namespace grouser::godot
