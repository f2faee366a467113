// Converts numbers, enums, vectors and records between Python and the C API. `name` is the
// argument's, for errors.
#pragma once

#include <array>
#include <bit>
#include <limits>
#include <span>
#include <type_traits>
#include <vector>

#include "errors.hpp"

namespace surefoot::python {

// A bit for each layer. It may be given as a negative number, which `~LAYER` is in Python.
struct Mask {
  uint32_t bits;
  operator uint32_t() const { return bits; }
};

// A move's list of touches. Those that it does not use are zeros.
template <class Touch>
struct Touches {
  Touch list[SFT_MAX_TOUCHES];
};

// The named tuple that stands for a C struct of doubles, or of two vectors.
template <class T>
inline constexpr const char* tuple_name = nullptr;
template <>
inline constexpr const char* tuple_name<sft2_vec> = "Vec2";
template <>
inline constexpr const char* tuple_name<sft3_vec> = "Vec3";
template <>
inline constexpr const char* tuple_name<sft2_rotation> = "Rotation2";
template <>
inline constexpr const char* tuple_name<sft3_rotation> = "Rotation3";
template <>
inline constexpr const char* tuple_name<sft2_box> = "Box2";
template <>
inline constexpr const char* tuple_name<sft3_box> = "Box3";

template <class T>
concept IsBox = std::is_same_v<T, sft2_box> || std::is_same_v<T, sft3_box>;
template <class T>
concept IsDoubles = tuple_name<T> != nullptr && !IsBox<T>;
template <class T>
concept IsTouches = requires(T touches) { touches.list; };
template <class T>
using Doubles = std::array<double, sizeof(T) / sizeof(double)>;

// Any other struct is an immutable class; see records.hpp. The module fills this in, and never
// releases what it refers to.
struct Field;
struct Record {
  nb::handle type, dtype;
  std::span<const Field> fields;
  std::vector<char> defaults;      // The bytes of one.
  const char* keywords = nullptr;  // The parameters of its constructor, in Python.
};
template <class T>
inline Record record_of;

const void* record_bytes(const Record& record, nb::handle value, const char* name);
nb::object make_record(const Record& record, const void* bytes);

// `math.inf` stands for `SFT_UNLIMITED`, both ways.
double read_number(nb::handle value, const char* name);
nb::object make_number(double number);
bool read_flag(nb::handle value, const char* name);
uint64_t read_integer(nb::handle value, const char* name, int64_t low, uint64_t high);
void read_doubles(nb::handle value, const char* name, std::span<double> doubles);
std::array<nb::object, 2> read_corners(nb::handle value, const char* name);
nb::object make_doubles(nb::handle type, std::span<const double> doubles);
nb::handle find_tuple_class(const char* name);
nb::object make_dtype(nb::handle description);

template <class T>
nb::handle tuple_class() {
  static nb::handle type;  // Not initialized here: that would hold a lock while Python runs.
  if (!type) type = find_tuple_class(tuple_name<T>);
  return type;
}

template <class T>
T from_python(nb::handle value, const char* name) {
  if constexpr (std::is_same_v<T, double>) {
    return read_number(value, name);
  } else if constexpr (std::is_same_v<T, bool>) {
    return read_flag(value, name);
  } else if constexpr (std::is_integral_v<T>) {
    using Limits = std::numeric_limits<T>;
    return static_cast<T>(read_integer(value, name, Limits::min(), Limits::max()));
  } else if constexpr (std::is_same_v<T, Mask>) {
    return {static_cast<uint32_t>(read_integer(value, name, -(int64_t{1} << 32), UINT32_MAX))};
  } else if constexpr (std::is_enum_v<T>) {
    T choice = {};
    if (nb::try_cast(value, choice)) return choice;
    raise_type(value, name,
               std::string("a ") + nb::str(nb::cast(T{}).type().attr("__name__")).c_str());
  } else if constexpr (IsBox<T>) {
    const auto [min, max] = read_corners(value, name);
    return {from_python<decltype(T::min)>(min, name), from_python<decltype(T::max)>(max, name)};
  } else if constexpr (IsDoubles<T>) {
    Doubles<T> doubles = {};
    read_doubles(value, name, doubles);
    return std::bit_cast<T>(doubles);
  } else {
    return *static_cast<const T*>(record_bytes(record_of<T>, value, name));
  }
}

// For an argument that may be left out.
template <class T>
T from_python(nb::handle value, const char* name, T otherwise) {
  return value.is_none() ? otherwise : from_python<T>(value, name);
}

template <class T>
nb::object to_python(const T& value) {
  if constexpr (std::is_same_v<T, double>) {
    return make_number(value);
  } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    return nb::cast(value);
  } else if constexpr (std::is_same_v<T, Mask>) {
    return nb::cast(value.bits);
  } else if constexpr (IsBox<T>) {
    return tuple_class<T>()(to_python(value.min), to_python(value.max));
  } else if constexpr (IsDoubles<T>) {
    return make_doubles(tuple_class<T>(), std::bit_cast<Doubles<T>>(value));
  } else if constexpr (IsTouches<T>) {
    nb::list touches;
    for (const auto& touch : value.list) {
      if (touch.body != 0) touches.append(to_python(touch));
    }
    return nb::tuple(touches);
  } else {
    return make_record(record_of<T>, &value);
  }
}

// What `numpy.dtype` takes for one `T`.
template <class T>
nb::object dtype_description() {
  if constexpr (std::is_same_v<T, double> || std::is_same_v<T, bool>) {
    return nb::str(std::is_same_v<T, bool> ? "?" : "f8");
  } else if constexpr (std::is_unsigned_v<T> || std::is_enum_v<T> || std::is_same_v<T, Mask>) {
    return nb::str("u{}").format(sizeof(T));
  } else if constexpr (IsBox<T>) {
    return nb::make_tuple("f8", nb::make_tuple(2, Doubles<decltype(T::min)>().size()));
  } else if constexpr (IsDoubles<T>) {
    return nb::make_tuple("f8", nb::make_tuple(Doubles<T>().size()));
  } else if constexpr (IsTouches<T>) {
    using Touch = std::remove_extent_t<decltype(T::list)>;
    return nb::make_tuple(record_of<Touch>.dtype, nb::make_tuple(SFT_MAX_TOUCHES));
  } else {
    return nb::borrow(record_of<T>.dtype);
  }
}

template <class T>
nb::handle dtype_of() {
  static nb::handle dtype;
  if (!dtype) dtype = make_dtype(dtype_description<T>()).release();
  return dtype;
}

}  // namespace surefoot::python
