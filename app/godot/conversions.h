// Converts between Godot's Variants and C++ values. `Convert<T>` has Godot's `type` for T, `read` and `write`.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "app/godot/gdextension.h"
#include "simcore/core/math.h"

namespace grouser::godot {

/// One of Godot's values that owns memory, such as a string or a packed array.
template <Type type>
class Owned {
 public:
  /// `construct` is given the memory.
  template <class Construct>
  explicit Owned(Construct construct) {
    construct(&storage_);
  }
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { engine.destructorOf(type)(&storage_); }

  void* get() { return &storage_; }

 private:
  Storage storage_;
};

inline Owned<Type::StringName> nameOf(const char* text) {
  return Owned<Type::StringName>([&](void* name) { engine.makeName(name, text, 0); });
}
inline Owned<Type::String> stringOf(const char* text) {
  return Owned<Type::String>([&](void* string) { engine.makeString(string, text); });
}
template <Type type>
Owned<type> valueIn(const void* variant) {
  return Owned<type>([&](void* value) { engine.fromVariant(type)(value, variant); });
}

template <class T>
struct Convert;

/// For a value that Godot lays out as `Plain`, which converts to and from T.
template <class T, Type godotType, class Plain = T>
struct ConvertPlain {
  static constexpr Type type = godotType;
  static T read(const void* variant) {
    Plain value{};
    engine.fromVariant(type)(&value, variant);
    return T(value);
  }
  static void write(void* variant, const T& given) {
    const Plain value(given);
    engine.toVariant(type)(variant, &value);
  }
};

/// Godot keeps a basis row by row, and glm column by column.
struct PlainBasis {
  PlainBasis() = default;
  explicit PlainBasis(const Mat3& basis) : rows(glm::transpose(basis)) {}
  explicit operator Mat3() const { return glm::transpose(rows); }

  Mat3f rows{1};
};

/// Any shear is dropped. A mirrored basis becomes a negative scale along X.
struct PlainTransform {
  PlainTransform() = default;
  explicit PlainTransform(const Transform& transform) : basis(Mat3(transform.matrix())), origin(transform.position) {}
  explicit operator Transform() const {
    const Mat3 axes(basis);
    const Vec3 scale(std::copysign(glm::length(axes[0]), glm::determinant(axes)), glm::length(axes[1]),
                     glm::length(axes[2]));
    return {origin, glm::normalize(glm::quat_cast(Mat3(axes[0] / scale.x, axes[1] / scale.y, axes[2] / scale.z))),
            scale};
  }

  PlainBasis basis;
  Vec3f origin{0};
};

struct PlainBox {
  PlainBox() = default;
  explicit PlainBox(const Box& box) : position(box.low), size(box.size()) {}
  explicit operator Box() const { return {position, position + size}; }

  Vec3f position{0};
  Vec3f size{0};
};

template <>
struct Convert<bool> : ConvertPlain<bool, Type::Bool> {};
template <>
struct Convert<std::int64_t> : ConvertPlain<std::int64_t, Type::Int> {};
template <>
struct Convert<double> : ConvertPlain<double, Type::Float> {};
template <>
struct Convert<Vec3> : ConvertPlain<Vec3, Type::Vector3, Vec3f> {};
template <>
struct Convert<Mat3> : ConvertPlain<Mat3, Type::Basis, PlainBasis> {};
template <>
struct Convert<Transform> : ConvertPlain<Transform, Type::Transform3d, PlainTransform> {};
template <>
struct Convert<Box> : ConvertPlain<Box, Type::Aabb, PlainBox> {};

template <>
struct Convert<std::string> {
  static constexpr Type type = Type::String;
  static std::string read(const void* variant) {
    auto string = valueIn<type>(variant);
    std::string text(engine.readString(string.get(), nullptr, 0), '\0');
    engine.readString(string.get(), text.data(), std::ssize(text));
    return text;
  }
  static void write(void* variant, const std::string& text) {
    engine.toVariant(type)(variant, stringOf(text.c_str()).get());
  }
};

/// For a packed array. `Self::indexer` names Godot's function that gives the address of an item.
template <class Self, class Item, Type godotType>
struct ConvertPacked {
  static constexpr Type type = godotType;
  static std::vector<Item> read(const void* variant) {
    Storage size;
    CallError error;
    engine.callVariant(variant, nameOf("size").get(), nullptr, 0, &size, &error);
    std::vector<Item> items(Convert<std::int64_t>::read(&size));
    auto array = valueIn<type>(variant);
    if (!items.empty()) std::copy_n(itemsOf(array), items.size(), items.begin());
    return items;
  }
  static void write(void* variant, const std::vector<Item>& items) {
    Storage sized, size, ignored;
    CallError error;
    engine.constructVariant(type, &sized, nullptr, 0, &error);
    Convert<std::int64_t>::write(&size, std::ssize(items));
    const void* const argument = &size;
    engine.callVariant(&sized, nameOf("resize").get(), &argument, 1, &ignored, &error);
    auto array = valueIn<type>(&sized);
    engine.destroyVariant(&sized);
    if (!items.empty()) std::ranges::copy(items, itemsOf(array));
    engine.toVariant(type)(variant, array.get());
  }

 private:
  static Item* itemsOf(Owned<type>& array) {
    static const auto addressOf = reinterpret_cast<Item* (*)(void*, std::int64_t)>(engine.find(Self::indexer));
    return addressOf(array.get(), 0);
  }
};

using Bytes = std::vector<std::uint8_t>;
using Integers = std::vector<std::int64_t>;
using Floats = std::vector<float>;
using Points = std::vector<Vec3f>;

template <>
struct Convert<Bytes> : ConvertPacked<Convert<Bytes>, std::uint8_t, Type::Bytes> {
  static constexpr const char* indexer = "packed_byte_array_operator_index";
};
template <>
struct Convert<Integers> : ConvertPacked<Convert<Integers>, std::int64_t, Type::Int64s> {
  static constexpr const char* indexer = "packed_int64_array_operator_index";
};
template <>
struct Convert<Floats> : ConvertPacked<Convert<Floats>, float, Type::Float32s> {
  static constexpr const char* indexer = "packed_float32_array_operator_index";
};
template <>
struct Convert<Points> : ConvertPacked<Convert<Points>, Vec3f, Type::Vector3s> {
  static constexpr const char* indexer = "packed_vector3_array_operator_index";
};

/// For an object of one of our own classes. It reads as null for any other object.
template <class Native>
struct Convert<Native*> {
  static constexpr Type type = Type::Object;
  static Native* read(const void* variant) {
    void* object = ConvertPlain<void*, type>::read(variant);
    return object ? static_cast<Native*>(engine.getBinding(object, &Native::className, nullptr)) : nullptr;
  }
};

}  // namespace grouser::godot
