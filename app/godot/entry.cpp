// The function that Godot calls when it loads the extension. addon/grouser.gdextension names it.
#include "app/godot/native.h"

namespace grouser::godot {
namespace {

template <class... Natives>
struct NativeClasses {
  static void initialize(void*, std::uint32_t level) {
    if (level == Initialization::sceneLevel) (Natives::bind(), ...);
  }
  static void deinitialize(void*, std::uint32_t level) {
    if (level == Initialization::sceneLevel) (Class<Natives>::remove(), ...);
  }
};

}  // namespace

extern "C" GROUSER_API std::uint8_t grouser_godot_entry(FindFunction find, void* library,
                                                        Initialization* initialization) {
  using All = NativeClasses<NativeShape, NativeActor, NativeVehicle, NativeWorld>;
  *initialization = {.initialize = All::initialize, .deinitialize = All::deinitialize};
  return loadInterface(find, library);
}

}  // namespace grouser::godot
