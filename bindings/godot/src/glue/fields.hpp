// Makes members of the core's structs into properties, with units, help and range checks.
#pragma once

#include <algorithm>
#include <limits>

#include <surefoot/math.hpp>

#include "glue/classes.hpp"
#include "glue/log.hpp"

namespace surefoot::godot {

// The values that a number, or each coordinate of a vector, may have.
struct Limits {
  double low = 0, high = 0;
  bool excludes_low = false;
  const char* message = "";  // Follows the property's name in the error.

  // Infinity passes where there is no upper limit.
  bool allows(double value) const {
    return (excludes_low ? value > low : value >= low) && std::min(value, unlimited) <= high;
  }
};

struct Field {
  const char* name;
  const char* hint;  // A number's unit, or an enum's names with commas between them.
  const char* help;
  Limits limits = {};
};

// Adds a property for each field that it is called with. `T` has a `node` for errors.
template <class T>
class FieldAdder {
 public:
  FieldAdder(ClassBuilder<T>& builder, const char* prefix) : builder_(builder), prefix_(prefix) {}

  void operator()(const Field& field, bool& (*member)(T&)) const {
    builder_.property(
        prefix_ + field.name, [=](T& self) { return member(self); },
        [=](T& self, bool value) { member(self) = value; }, {}, field.help);
  }

  void operator()(const Field& field, double& (*member)(T&)) const {
    const Check check = {prefix_ + field.name, field.limits};
    builder_.property(
        check.name,
        [=](T& self) {
          return member(self) < unlimited ? member(self) : std::numeric_limits<double>::infinity();
        },
        [=](T& self, double value) {
          if (check(self, value)) member(self) = std::min(value, unlimited);
        },
        number_hint(field, "0.001"), field.help);
  }

  void operator()(const Field& field, std::uint32_t& (*member)(T&)) const {
    add_integer(field, field.limits, number_hint(field, "1"), member);
  }

  template <class Enum>
    requires std::is_enum_v<Enum>
  void operator()(const Field& field, Enum& (*member)(T&)) const {
    const std::string names = field.hint;
    const auto last = static_cast<double>(std::ranges::count(names, ','));
    add_integer(field, {0, last, false, "must be one of the listed choices"}, {Hint::choice, names},
                member);
  }

  template <int D>
  void operator()(const Field& field, Vec<D>& (*member)(T&)) const {
    const Check check = {prefix_ + field.name, field.limits};
    builder_.property(
        check.name, [=](T& self) -> Vector<D> { return member(self); },
        [=](T& self, Vector<D> given) {
          const Vec<D> value = given;
          for (int axis = 0; axis < D; ++axis) {
            if (!check(self, value[axis])) return;
          }
          member(self) = value;
        },
        {Hint::none, std::string("suffix:") + field.hint}, field.help);
  }

  void add_layers(const Field& field, Hint::Kind kind, std::uint32_t& (*member)(T&)) const {
    add_integer(field, {0, 0xffffffff, false, "must fit in 32 bits"}, {kind}, member);
  }

 private:
  struct Check {
    std::string name;
    Limits limits;

    bool operator()(const T& self, double value) const {
      if (!limits.allows(value)) log_error(self.node, name + " " + limits.message);
      return limits.allows(value);
    }
  };

  // A slider for a short range, and otherwise a plain number with its unit.
  static Hint number_hint(const Field& field, const char* step) {
    constexpr double longest_slider = 256;
    const std::string unit = *field.hint != 0 ? std::string("suffix:") + field.hint : "";
    if (field.limits.high > longest_slider) return {Hint::none, unit};
    return {Hint::range, std::to_string(field.limits.low) + "," +
                             std::to_string(field.limits.high) + "," + step + "," + unit};
  }

  template <class Integer>
  void add_integer(const Field& field, const Limits& limits, const Hint& hint,
                   Integer& (*member)(T&)) const {
    const Check check = {prefix_ + field.name, limits};
    builder_.property(
        check.name, [=](T& self) { return static_cast<std::int64_t>(member(self)); },
        [=](T& self, std::int64_t value) {
          if (check(self, static_cast<double>(value))) member(self) = static_cast<Integer>(value);
        },
        hint, field.help);
  }

  ClassBuilder<T>& builder_;
  std::string prefix_;
};

}  // namespace surefoot::godot
