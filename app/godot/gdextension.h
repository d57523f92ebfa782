// The part of Godot's extension interface that we use, as Godot 4.4 defines it. Later versions keep it. Godot prints
// the whole with `godot --dump-gdextension-interface`.
#pragma once

#include <cstdint>

namespace grouser::godot {

enum class Type : std::uint32_t {
  Nil = 0,
  Bool = 1,
  Int = 2,
  Float = 3,
  String = 4,
  Vector3 = 9,
  Aabb = 16,
  Basis = 17,
  Transform3d = 18,
  StringName = 21,
  Object = 24,
  Bytes = 29,
  Int64s = 31,
  Float32s = 32,
  Float64s = 33,
  Vector3s = 36
};

/// Memory for any of Godot's values, or for a Variant, in its standard single-precision build.
struct alignas(8) Storage {
  unsigned char bytes[48]{};
};

struct CallError {
  enum Code : std::uint32_t { None = 0, InvalidArgument = 2, TooManyArguments = 3, TooFewArguments = 4 };

  Code code = None;
  std::int32_t argument = 0;
  std::int32_t expected = 0;
};

struct PropertyInfo {
  Type type = Type::Nil;
  const void* name = nullptr;
  const void* className = nullptr;
  std::uint32_t hint = 0;
  const void* hintText = nullptr;
  std::uint32_t usage = 6;  ///< PROPERTY_USAGE_DEFAULT.
};

using MethodCall = void (*)(void* data, void* instance, const void* const* arguments, std::int64_t count, void* result,
                            CallError* error);

struct MethodInfo {
  static constexpr std::uint32_t normal = 1;
  static constexpr std::uint32_t vararg = 16;

  const void* name = nullptr;
  void* data = nullptr;
  MethodCall call = nullptr;
  void* pointerCall = nullptr;
  std::uint32_t flags = normal;
  std::uint8_t hasResult = 0;
  const PropertyInfo* result = nullptr;
  std::uint32_t resultMetadata = 0;
  std::uint32_t argumentCount = 0;
  const PropertyInfo* arguments = nullptr;
  const std::uint32_t* argumentMetadata = nullptr;
  std::uint32_t defaultCount = 0;
  void* defaults = nullptr;
};

/// GDExtensionClassCreationInfo4.
struct ClassInfo {
  std::uint8_t isVirtual = 0;
  std::uint8_t isAbstract = 0;
  std::uint8_t isExposed = 1;
  std::uint8_t isRuntime = 0;
  void* iconPath = nullptr;
  void* propertyHooks[11]{};  ///< From `set_func` to `unreference_func`.
  void* (*create)(void* data, std::uint8_t notify) = nullptr;
  void (*destroy)(void* data, void* instance) = nullptr;
  void* virtualHooks[4]{};  ///< From `recreate_instance_func` to `call_virtual_with_data_func`.
  void* data = nullptr;
};

struct BindingCallbacks {
  void* hooks[3]{};
};

struct Initialization {
  static constexpr std::uint32_t sceneLevel = 2;

  std::uint32_t minimumLevel = sceneLevel;
  void* data = nullptr;
  void (*initialize)(void* data, std::uint32_t level) = nullptr;
  void (*deinitialize)(void* data, std::uint32_t level) = nullptr;
};

using FindFunction = void (*(*)(const char* name))();
using Conversion = void (*)(void* to, const void* from);
using Destructor = void (*)(void* value);

/// Godot's functions. `loadInterface` gives each one's name there.
struct Interface {
  void* library;
  Type (*typeOf)(const void* variant);
  Conversion (*toVariant)(Type);
  Conversion (*fromVariant)(Type);
  Destructor (*destructorOf)(Type);
  void (*constructVariant)(Type, void* variant, const void* const* arguments, std::int32_t count, CallError*);
  void (*callVariant)(const void* variant, const void* method, const void* const* arguments, std::int64_t count,
                      void* result, CallError*);
  void (*destroyVariant)(void* variant);
  void (*makeName)(void* name, const char* text, std::uint8_t isStatic);
  void (*makeString)(void* string, const char* text);
  std::int64_t (*readString)(const void* string, char* text, std::int64_t capacity);
  void* (*constructObject)(const void* className);
  void (*setInstance)(void* object, const void* className, void* instance);
  void (*setBinding)(void* object, const void* token, void* binding, const BindingCallbacks*);
  void* (*getBinding)(void* object, const void* token, const BindingCallbacks*);
  void (*registerClass)(void* library, const void* name, const void* parent, const ClassInfo*);
  void (*registerMethod)(void* library, const void* className, const MethodInfo*);
  void (*unregisterClass)(void* library, const void* name);
  FindFunction find;
};

/// It is set once, when Godot loads the extension.
inline Interface engine;

/// Returns false if this Godot lacks one of the functions.
bool loadInterface(FindFunction find, void* library);

}  // namespace grouser::godot
