// The lists that calls take and fill. surefoot/_arrays.py checks and converts NumPy arrays.
#pragma once

#include <memory>
#include <vector>

#include "objects.hpp"
#include "values.hpp"

namespace surefoot::python {

// A function of surefoot/_arrays.py.
nb::object array_helper(const char* name);

// Without the GIL, another thread could change a list between the library's check and its use. So
// a list is copied if the library would then index memory by it, or store it.
enum class Access : uint8_t { in_place, copy, write };

inline constexpr size_t any_count = SIZE_MAX;

// Keeps the contiguous bytes of a Python object in place, or a copy of them.
class Bytes {
 public:
  Bytes() = default;
  // Copies what is not immutable.
  Bytes(nb::handle value, const char* name);
  Bytes(nb::handle value, const char* name, Access access);

  [[nodiscard]] void* data() const { return data_; }
  [[nodiscard]] size_t size() const { return size_; }
  // The length along one of an array's axes.
  [[nodiscard]] size_t length(int axis) const {
    return view_ && axis < view_->ndim ? static_cast<size_t>(view_->shape[axis]) : 0;
  }

 private:
  struct Release {
    void operator()(Py_buffer* view) const;
  };

  std::unique_ptr<Py_buffer, Release> view_;
  std::vector<char> copy_;
  void* data_ = nullptr;
  size_t size_ = 0;
};

void check_count(const char* name, size_t actual, size_t wanted);

// An array of `T` with so many axes, or with 0 any number. It is null if it was left out.
template <class T>
class List {
 public:
  List() = default;
  List(nb::handle value, const char* name, Access access, size_t count = any_count, int axes = 1)
      : bytes_(array_helper("readable")(value, dtype_of<T>(), name, axes), name, access) {
    check_count(name, size(), count);
  }

  [[nodiscard]] const T* data() const { return static_cast<const T*>(bytes_.data()); }
  [[nodiscard]] size_t size() const { return bytes_.size() / sizeof(T); }
  [[nodiscard]] size_t length(int axis) const { return bytes_.length(axis); }

 private:
  Bytes bytes_;
};

// A copy of an array or an iterable of ids, or of a single one.
class Ids : public std::vector<sft_id> {
 public:
  Ids(nb::handle value, const char* name);
};

// Keeps the shapes alive, whatever becomes of the Python list.
template <class Shape>
class Shapes : public std::vector<Shape*> {
 public:
  Shapes() = default;
  Shapes(nb::handle value, const char* name) {
    if (!nb::isinstance<nb::iterable>(value)) raise_type(value, name, "a list of shapes");
    const std::string each = std::string("each of ") + name;
    for (const nb::handle shape : value) {
      owners_.push_back(object_of<Shape>(shape, each.c_str()).pointer);
      this->push_back(static_cast<Shape*>(owners_.back().get()));
    }
  }

 private:
  std::vector<std::shared_ptr<void>> owners_;
};

// The array for a batch's results: `out`, or a new one. It is null unless it is `wanted`.
template <class T>
class Output {
 public:
  Output(nb::handle out, size_t count, bool wanted) {
    if (!wanted) return;
    array_ = array_helper("writable")(out, dtype_of<T>(), count);
    bytes_ = Bytes(array_, "out", Access::write);
    check_count("out", bytes_.size() / sizeof(T), count);
  }

  [[nodiscard]] T* data() const { return static_cast<T*>(bytes_.data()); }
  [[nodiscard]] nb::object array() const { return array_; }

 private:
  nb::object array_;
  Bytes bytes_;
};

// Room for an unknown number of results. The call is repeated while `grow` returns true.
template <class T>
class Results {
 public:
  size_t count = 0;

  T* data() { return room_.data(); }
  [[nodiscard]] size_t capacity() const { return room_.size(); }
  bool grow() {
    if (count <= room_.size()) return false;
    room_.resize(count);
    return true;
  }

  [[nodiscard]] nb::object bytes() const { return nb::bytes(room_.data(), count * sizeof(T)); }
  [[nodiscard]] nb::object array() const {
    return array_helper("from_bytes")(bytes(), dtype_of<T>());
  }
  [[nodiscard]] nb::object list() const {
    nb::list items;
    for (size_t i = 0; i < count; ++i) items.append(to_python(room_[i]));
    return items;
  }

 private:
  static constexpr size_t first_bytes = 8192;

  std::vector<T> room_ = std::vector<T>(first_bytes / sizeof(T));
};

}  // namespace surefoot::python
