#include "values.hpp"

#include <cmath>

namespace surefoot::python {
namespace {

nb::object owned(PyObject* result) {
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

double read_double(nb::handle value, const char* name, const char* wanted) {
  const double number = PyFloat_AsDouble(value.ptr());
  if (number == -1 && PyErr_Occurred() != nullptr) raise_failed_conversion(value, name, wanted);
  return number;
}

void check_length(nb::handle value, const char* name, size_t length, const char* items) {
  const Py_ssize_t actual = PySequence_Size(value.ptr());
  if (actual == static_cast<Py_ssize_t>(length)) return;
  const std::string wanted = std::to_string(length) + " " + items;
  if (actual < 0) raise_failed_conversion(value, name, "a sequence of " + wanted);
  raise_invalid(name + (" must have " + wanted) + ", not " + std::to_string(actual));
}

nb::object item_of(nb::handle sequence, size_t index) {
  return owned(PySequence_GetItem(sequence.ptr(), static_cast<Py_ssize_t>(index)));
}

}  // namespace

double read_number(nb::handle value, const char* name) {
  return std::min(read_double(value, name, "a number"), SFT_UNLIMITED);
}

nb::object make_number(double number) {
  return nb::float_(number == SFT_UNLIMITED ? HUGE_VAL : number);
}

bool read_flag(nb::handle value, const char* name) {
  const bool is_numpy = std::string_view(Py_TYPE(value.ptr())->tp_name).starts_with("numpy.bool");
  if (PyIndex_Check(value.ptr()) == 0 && !is_numpy) raise_type(value, name, "a bool");
  const int flag = PyObject_IsTrue(value.ptr());
  if (flag < 0) throw nb::python_error();
  return flag != 0;
}

uint64_t read_integer(nb::handle value, const char* name, int64_t low, uint64_t high) {
  const nb::object integer = nb::steal(PyNumber_Index(value.ptr()));
  if (!integer) raise_failed_conversion(value, name, "an integer");
  if (uint64_t positive = 0; nb::try_cast(integer, positive) && positive <= high) return positive;
  if (int64_t negative = 0; nb::try_cast(integer, negative) && negative < 0 && negative >= low) {
    return static_cast<uint64_t>(negative);
  }
  raise_invalid(name + (" must be from " + std::to_string(low)) + " to " + std::to_string(high));
}

void read_doubles(nb::handle value, const char* name, std::span<double> doubles) {
  if (nb::isinstance<nb::bytes>(value)) raise_type(value, name, "a sequence of numbers");
  check_length(value, name, doubles.size(), "numbers");
  for (size_t i = 0; i < doubles.size(); ++i) {
    doubles[i] = read_double(item_of(value, i), name, "made of numbers");
  }
}

std::array<nb::object, 2> read_corners(nb::handle value, const char* name) {
  check_length(value, name, 2, "corners");
  return {item_of(value, 0), item_of(value, 1)};
}

// Calls `tuple.__new__` directly, since a named tuple's own is Python code and far slower.
nb::object make_doubles(nb::handle type, std::span<const double> doubles) {
  nb::list items;
  for (const double number : doubles) items.append(number);
  return owned(PyTuple_Type.tp_new(reinterpret_cast<PyTypeObject*>(type.ptr()),
                                   nb::make_tuple(items).ptr(), nullptr));
}

nb::handle find_tuple_class(const char* name) {
  return nb::object(nb::module_::import_("surefoot._values").attr(name)).release();
}

nb::object make_dtype(nb::handle description) {
  return nb::module_::import_("numpy").attr("dtype")(description);
}

}  // namespace surefoot::python
