// Godot's built-in types, each with the layout that Godot gives it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <type_traits>
#include <utility>

#include <engine_interface.hpp>

namespace surefoot::godot {

inline Interface api = {};
inline GDExtensionClassLibraryPtr library = nullptr;

// Converts to and from the core's `Vec`.
template <int D>
struct Vector;
template <>
struct Vector<2> {
  float x, y;
  bool operator==(const Vector&) const = default;
};
template <>
struct Vector<3> {
  float x, y, z;
  bool operator==(const Vector&) const = default;
};

// A Vector2i or a Vector3i.
template <int D>
using Coordinates = std::array<std::int32_t, D>;

using Basis = std::array<Vector<3>, 3>;  // By rows.

template <int D>
struct Transform {
  std::array<Vector<D>, D> basis;  // By columns in 2D, and by rows in 3D.
  Vector<D> origin;
  bool operator==(const Transform&) const = default;
};

struct Plane {
  Vector<3> normal;
  float distance;
};

struct Aabb {
  Vector<3> position, size;
};

using Rid = std::uint64_t;

// A value whose memory Godot manages. All zeros is an empty one.
template <GDExtensionVariantType Type, std::size_t Words>
class Builtin {
 public:
  static constexpr GDExtensionVariantType variant_type = Type;

  Builtin() = default;
  Builtin(const Builtin& other) {
    static const auto copy = api.variant_get_ptr_constructor(Type, 1);
    const void* const arguments[] = {&other};
    copy(this, std::data(arguments));
  }
  Builtin(Builtin&& other) noexcept : words_(std::exchange(other.words_, {})) {}
  Builtin& operator=(Builtin other) noexcept {
    std::swap(words_, other.words_);
    return *this;
  }
  ~Builtin() {
    static const auto destroy = api.variant_get_ptr_destructor(Type);
    if (words_ != decltype(words_){}) destroy(this);
  }

 protected:
  std::array<std::uint64_t, Words> words_ = {};
};

struct String : Builtin<GDEXTENSION_VARIANT_TYPE_STRING, 1> {
  String() = default;
  String(const char* text) { api.string_new_with_utf8_chars(this, text); }
};

struct StringName : Builtin<GDEXTENSION_VARIANT_TYPE_STRING_NAME, 1> {
  StringName() = default;
  StringName(const char* text) { api.string_name_new_with_utf8_chars(this, text); }
  bool operator==(const StringName& other) const { return words_ == other.words_; }
};

using NodePath = Builtin<GDEXTENSION_VARIANT_TYPE_NODE_PATH, 1>;
using Callable = Builtin<GDEXTENSION_VARIANT_TYPE_CALLABLE, 2>;

template <class T>
inline constexpr GDExtensionVariantType variant_type_of = T::variant_type;
#define SUREFOOT_VARIANT_TYPE(T, NAME) \
  template <>                          \
  inline constexpr GDExtensionVariantType variant_type_of<T> = GDEXTENSION_VARIANT_TYPE_##NAME;
SUREFOOT_VARIANT_TYPE(bool, BOOL)
SUREFOOT_VARIANT_TYPE(std::int64_t, INT)
SUREFOOT_VARIANT_TYPE(double, FLOAT)
SUREFOOT_VARIANT_TYPE(Vector<2>, VECTOR2)
SUREFOOT_VARIANT_TYPE(Vector<3>, VECTOR3)
SUREFOOT_VARIANT_TYPE(Coordinates<2>, VECTOR2I)
SUREFOOT_VARIANT_TYPE(Coordinates<3>, VECTOR3I)
SUREFOOT_VARIANT_TYPE(Transform<2>, TRANSFORM2D)
SUREFOOT_VARIANT_TYPE(Transform<3>, TRANSFORM3D)
#undef SUREFOOT_VARIANT_TYPE

class Variant {
 public:
  static constexpr GDExtensionVariantType variant_type = GDEXTENSION_VARIANT_TYPE_NIL;

  Variant() = default;
  template <class T>
  Variant(const T& value) {
    static const auto wrap = api.get_variant_from_type_constructor(variant_type_of<T>);
    wrap(this, const_cast<T*>(&value));
  }
  Variant(const Variant& other) { api.variant_new_copy(this, &other); }
  Variant& operator=(Variant other) noexcept {
    std::swap(words_, other.words_);
    return *this;
  }
  ~Variant() { api.variant_destroy(this); }

  GDExtensionVariantType type() const { return api.variant_get_type(this); }
  std::int64_t hash() const { return api.variant_hash(this); }
  std::string text() const;

  // What it holds, which must be a `T`.
  template <class T>
  T get() const {
    static const auto unwrap = api.get_variant_to_type_constructor(variant_type_of<T>);
    T value = {};
    unwrap(&value, const_cast<Variant*>(this));
    return value;
  }

  // Converts it as GDScript converts an argument. False if that is not allowed.
  bool convert(GDExtensionVariantType to);
  // Calls a method of the object that it holds.
  void call(const char* method, std::span<const Variant> arguments = {});

 private:
  std::array<std::uint64_t, 3> words_ = {};
};

template <GDExtensionVariantType Type, std::size_t Words>
struct Sequence : Builtin<Type, Words> {
  std::size_t size() const {
    static const auto method = find("size", size_hash);
    std::int64_t count = 0;
    method(const_cast<Sequence*>(this), nullptr, &count, 0);
    return static_cast<std::size_t>(count);
  }

  void resize(std::size_t size) {
    static const auto method = find("resize", resize_hash);
    const auto count = static_cast<std::int64_t>(size);
    const void* const arguments[] = {&count};
    std::int64_t error = 0;
    method(this, std::data(arguments), &error, 1);
  }

 private:
  static GDExtensionPtrBuiltInMethod find(const StringName& name, GDExtensionInt hash) {
    return api.variant_get_ptr_builtin_method(Type, &name, hash);
  }
};

// Only for the arrays that Godot returns.
struct Array : Sequence<GDEXTENSION_VARIANT_TYPE_ARRAY, 1> {
  const Variant& operator[](std::size_t index) const {
    return *static_cast<const Variant*>(
        api.array_operator_index_const(this, static_cast<GDExtensionInt>(index)));
  }
};

struct Dictionary : Builtin<GDEXTENSION_VARIANT_TYPE_DICTIONARY, 1> {
  Dictionary() { api.variant_get_ptr_constructor(variant_type, 0)(this, nullptr); }
  void set(const char* key, const Variant& value);
};

template <class T>
struct PackedKind;
#define SUREFOOT_PACKED_KIND(T, NAME, name)                                              \
  template <>                                                                            \
  struct PackedKind<T> {                                                                 \
    static constexpr auto type = GDEXTENSION_VARIANT_TYPE_PACKED_##NAME##_ARRAY;         \
    static constexpr auto read = &Interface::packed_##name##_array_operator_index_const; \
    static constexpr auto write = &Interface::packed_##name##_array_operator_index;      \
  };
SUREFOOT_PACKED_KIND(std::byte, BYTE, byte)
SUREFOOT_PACKED_KIND(std::int32_t, INT32, int32)
SUREFOOT_PACKED_KIND(float, FLOAT32, float32)
SUREFOOT_PACKED_KIND(String, STRING, string)
SUREFOOT_PACKED_KIND(Vector<2>, VECTOR2, vector2)
SUREFOOT_PACKED_KIND(Vector<3>, VECTOR3, vector3)
#undef SUREFOOT_PACKED_KIND

// A PackedByteArray, a PackedVector3Array and so on.
template <class T>
struct Packed : Sequence<PackedKind<T>::type, 2> {
  Packed() = default;
  // Copies a list, and converts its elements.
  template <class List>
  static Packed from(const List& list) {
    Packed packed;
    const std::span<T> elements = packed.write(std::size(list));
    std::size_t next = 0;
    for (const auto& element : list) elements[next++] = element;
    return packed;
  }

  std::span<const T> read() const {
    const std::size_t count = this->size();
    if (count == 0) return {};
    const void* first = (api.*PackedKind<T>::read)(this, 0);
    return {static_cast<const T*>(first), count};
  }

  std::span<T> write(std::size_t count) {
    this->resize(count);
    if (count == 0) return {};
    void* first = (api.*PackedKind<T>::write)(this, 0);
    return {static_cast<T*>(first), count};
  }
};

}  // namespace surefoot::godot
