// Shows a C struct as an immutable class, by a generated list of its fields.
#pragma once

#include <cstddef>
#include <cstring>

#include "values.hpp"

namespace surefoot::python {

struct Field {
  const char* name;
  size_t offset, size;
  const char* hint;  // Its type in Python.
  const char* doc;
  void (*read)(nb::handle value, const char* name, void* to);  // Null if it cannot be set.
  nb::object (*write)(const void* from);                       // Null if it is hidden.
  nb::object (*dtype)();
};

template <class T>
Field field(const char* name, size_t offset, const char* hint, const char* doc) {
  Field made = {name, offset, sizeof(T), hint, doc, nullptr, nullptr, dtype_description<T>};
  made.write = [](const void* from) {
    T value;
    std::memcpy(&value, from, sizeof value);
    return to_python(value);
  };
  if constexpr (!IsTouches<T>) {
    made.read = [](nb::handle given, const char* keyword, void* to) {
      const T value = from_python<T>(given, keyword);
      std::memcpy(to, &value, sizeof value);
    };
  }
  return made;
}

inline Field hidden_field(const char* name, size_t offset, size_t size) {
  return {name, offset, size, nullptr, nullptr, nullptr, nullptr, nullptr};
}

struct RecordDef {
  const char* name;
  const char* doc;
  const char* keywords;  // The parameters of its constructor, in Python.
  std::span<const Field> fields;
  bool in_batches;  // Whether it has `array`.
};

void bind_members(Record& record, const RecordDef& def);
void set_fields(const Record& record, void* bytes, const nb::kwargs& keywords);

// The records that it holds must have been bound.
template <class T>
void bind_record(nb::module_& module, const T& defaults, const RecordDef& def) {
  Record& record = record_of<T>;
  record.type = nb::class_<T>(module, def.name, def.doc, nb::is_final()).release();
  record.defaults.resize(sizeof defaults);
  std::memcpy(record.defaults.data(), &defaults, sizeof defaults);
  bind_members(record, def);
}

template <class T>
nb::handle record_class() {
  return record_of<T>.type;
}

template <class T>
T default_of() {
  T value;
  std::memcpy(&value, record_of<T>.defaults.data(), sizeof value);
  return value;
}

// Replaces `value` with `given` unless that is None, and then sets the fields that are named.
template <class T>
void change(T& value, nb::handle given, const char* name, const nb::kwargs& keywords) {
  value = from_python<T>(given, name, value);
  set_fields(record_of<T>, &value, keywords);
}

}  // namespace surefoot::python
