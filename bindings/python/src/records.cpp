#include "records.hpp"

#include <algorithm>

#include "arrays.hpp"
#include "call.hpp"
#include "methods.hpp"

namespace surefoot::python {
namespace {

std::string name_of(const Record& record) { return nb::str(record.type.attr("__name__")).c_str(); }

bool is_record(const Record& record, nb::handle value) { return value.type().is(record.type); }

nb::object field_value(const Record& record, const Field& field, nb::handle self) {
  return field.write(static_cast<const char*>(record_bytes(record, self, "self")) + field.offset);
}

nb::dict field_values(const Record& record, nb::handle self) {
  nb::dict values;
  for (const Field& field : record.fields) {
    if (field.write != nullptr) values[field.name] = field_value(record, field, self);
  }
  return values;
}

// Hidden bytes are fields too, since NumPy does not copy what lies between fields.
nb::object structured_dtype(const Record& record) {
  nb::list names, formats, offsets;
  for (const Field& field : record.fields) {
    names.append(field.name);
    formats.append(field.dtype != nullptr ? field.dtype() : nb::str("V{}").format(field.size));
    offsets.append(field.offset);
  }
  nb::dict description;
  description["names"] = names;
  description["formats"] = formats;
  description["offsets"] = offsets;
  description["itemsize"] = record.defaults.size();
  description["aligned"] = true;
  return make_dtype(description);
}

void bind_constructors(const Record& record, const RecordDef& def) {
  const std::string keywords = std::string("(self, *, ") + def.keywords + ") -> ";
  add_method(
      record.type, "__init__", ("def __init__" + keywords + "None").c_str(),
      "Fields that are left out have their defaults.",
      [&record](nb::handle self, const nb::kwargs& given) {
        const Call call;
        std::vector<char> bytes = record.defaults;
        set_fields(record, bytes.data(), given);
        if (!is_record(record, self) || nb::inst_ready(self)) {
          raise_type(self, "self", "a new " + name_of(record));
        }
        std::memcpy(nb::inst_ptr<void>(self), bytes.data(), bytes.size());
        nb::inst_mark_ready(self);
      },
      nb::arg("keywords"));
  add_method(
      record.type, "replace", ("def replace" + keywords + def.name).c_str(),
      "A copy with these fields changed.",
      [&record](nb::handle self, const nb::kwargs& given) {
        const Call call;
        nb::object copy = make_record(record, record_bytes(record, self, "self"));
        set_fields(record, nb::inst_ptr<void>(copy), given);
        return copy;
      },
      nb::arg("keywords"));
}

void bind_protocols(const Record& record) {
  add_method(record.type, "__repr__", "def __repr__(self) -> str", "", [&record](nb::handle self) {
    const Call call;
    nb::list parts;
    for (const auto [name, value] : field_values(record, self)) {
      parts.append(nb::str("{}={!r}").format(name, value));
    }
    return nb::str("{}({})").format(name_of(record).c_str(), nb::str(", ").attr("join")(parts));
  });
  add_method(
      record.type, "__eq__", "def __eq__(self, other: object) -> bool", "",
      [&record](nb::handle self, nb::handle other) -> nb::object {
        const Call call;
        if (!is_record(record, other)) return nb::not_implemented();
        return nb::bool_(field_values(record, self).equal(field_values(record, other)));
      },
      required("other"));
  add_method(record.type, "__hash__", "def __hash__(self) -> int", "", [&record](nb::handle self) {
    const Call call;
    return nb::hash(nb::tuple(field_values(record, self).values()));
  });
  // It is immutable, so it is its own copy.
  add_method(record.type, "__copy__", "def __copy__(self) -> object", "",
             [](nb::handle self) { return nb::borrow(self); });
  add_method(
      record.type, "__deepcopy__", "def __deepcopy__(self, memo: object) -> object", "",
      [](nb::handle self, nb::handle) { return nb::borrow(self); }, required("memo"));
}

void bind_arrays(const Record& record) {
  add_static(
      record.type, "array",
      "def array(count: int, **fields: numpy.typing.ArrayLike) -> numpy.typing.NDArray[numpy.void]",
      "A NumPy array of `count` defaults, for batches. A keyword sets that field of them all.",
      [&record](nb::handle count, const nb::kwargs& fields) {
        const Call call;
        const nb::bytes one(record.defaults.data(), record.defaults.size());
        return array_helper("filled")(one, record.dtype, count, fields);
      },
      required("count"), nb::arg("fields"));
}

}  // namespace

const void* record_bytes(const Record& record, nb::handle value, const char* name) {
  if (!is_record(record, value) || !nb::inst_ready(value)) {
    raise_type(value, name, "a " + name_of(record));
  }
  return nb::inst_ptr<void>(value);
}

nb::object make_record(const Record& record, const void* bytes) {
  nb::object made = nb::inst_alloc(record.type);
  std::memcpy(nb::inst_ptr<void>(made), bytes, record.defaults.size());
  nb::inst_mark_ready(made);
  return made;
}

void set_fields(const Record& record, void* bytes, const nb::kwargs& keywords) {
  for (const auto [keyword, value] : keywords) {
    const auto field = std::ranges::find_if(record.fields, [key = keyword.ptr()](const Field& one) {
      return one.read != nullptr && PyUnicode_CompareWithASCIIString(key, one.name) == 0;
    });
    if (field == record.fields.end()) {
      std::string known = name_of(record) + " has";
      for (const Field& one : record.fields) {
        if (one.read != nullptr) known += std::string(" ") + one.name + ",";
      }
      known.pop_back();
      raise_keyword(keyword, known.c_str());
    }
    field->read(value, field->name, static_cast<char*>(bytes) + field->offset);
  }
}

void bind_members(Record& record, const RecordDef& def) {
  record.fields = def.fields;
  record.keywords = def.keywords;
  record.dtype = structured_dtype(record).release();
  bind_constructors(record, def);
  bind_protocols(record);
  if (def.in_batches) bind_arrays(record);
  for (const Field& field : record.fields) {
    if (field.write == nullptr) continue;
    const std::string signature = std::string("def ") + field.name + "(self) -> " + field.hint;
    add_property(record.type, field.name, signature.c_str(), field.doc,
                 [&record, &field](nb::handle self) {
                   const Call call;
                   return field_value(record, field, self);
                 });
  }
}

}  // namespace surefoot::python
