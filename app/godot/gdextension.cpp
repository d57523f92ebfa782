#include "app/godot/gdextension.h"

#include <type_traits>

namespace grouser::godot {

bool loadInterface(FindFunction find, void* library) {
  engine.library = library;
  engine.find = find;
  const auto load = [&](auto& function, const char* name) {
    return (function = reinterpret_cast<std::remove_reference_t<decltype(function)>>(find(name))) != nullptr;
  };
  return load(engine.typeOf, "variant_get_type") && load(engine.toVariant, "get_variant_from_type_constructor") &&
         load(engine.fromVariant, "get_variant_to_type_constructor") &&
         load(engine.destructorOf, "variant_get_ptr_destructor") &&
         load(engine.constructVariant, "variant_construct") && load(engine.callVariant, "variant_call") &&
         load(engine.destroyVariant, "variant_destroy") && load(engine.makeName, "string_name_new_with_latin1_chars") &&
         load(engine.makeString, "string_new_with_utf8_chars") && load(engine.readString, "string_to_utf8_chars") &&
         load(engine.constructObject, "classdb_construct_object") && load(engine.setInstance, "object_set_instance") &&
         load(engine.setBinding, "object_set_instance_binding") &&
         load(engine.getBinding, "object_get_instance_binding") &&
         load(engine.registerClass, "classdb_register_extension_class4") &&
         load(engine.registerMethod, "classdb_register_extension_class_method") &&
         load(engine.unregisterClass, "classdb_unregister_extension_class");
}

}  // namespace grouser::godot
