// Loads level files, and lists a level's items.
#include "call.hpp"
#include "methods.hpp"
#include "module.hpp"
#include "values.hpp"

namespace surefoot::python {
namespace {

std::string text_of(nb::handle value, const char* name) {
  if (!nb::isinstance<nb::str>(value)) raise_type(value, name, "a str");
  Py_ssize_t size = 0;
  const char* const utf8 = PyUnicode_AsUTF8AndSize(value.ptr(), &size);
  if (utf8 == nullptr) throw nb::python_error();
  std::string text(utf8, static_cast<size_t>(size));
  if (text.find('\0') != std::string::npos) raise_invalid(name + std::string(" holds a NUL"));
  return text;
}

std::string path_of(nb::handle value) {
  PyObject* encoded = nullptr;
  if (PyUnicode_FSConverter(value.ptr(), static_cast<void*>(&encoded)) == 0) {
    raise_failed_conversion(value, "path", "a str or a Path");
  }
  return nb::steal<nb::bytes>(encoded).c_str();
}

// One name or several, as a list that ends with a null.
class Names {
 public:
  Names(nb::handle value, const char* name) {
    if (nb::isinstance<nb::iterable>(value) && !nb::isinstance<nb::str>(value)) {
      for (const nb::handle one : value) texts_.push_back(text_of(one, name));
    } else if (!value.is_none()) {
      texts_.push_back(text_of(value, name));
    }
    for (const std::string& text : texts_) pointers_.push_back(text.c_str());
    pointers_.push_back(nullptr);
  }

  [[nodiscard]] const char* const* data() const { return pointers_.data(); }

 private:
  std::vector<std::string> texts_;
  std::vector<const char*> pointers_;
};

nb::object load_level(nb::handle path, nb::handle scale, nb::handle z_up, nb::handle skip,
                      nb::handle separate, nb::handle ignore_name_hints,
                      nb::handle ignore_physics) {
  Call call;
  const std::string file = path_of(path);
  const Names skipped(skip, "skip"), parts(separate, "separate");
  const sft3_level_options options = {from_python(scale, "scale", 1.0),
                                      from_python(z_up, "z_up", false),
                                      skipped.data(),
                                      parts.data(),
                                      from_python(ignore_name_hints, "ignore_name_hints", false),
                                      from_python(ignore_physics, "ignore_physics", false)};
  if (options.scale == 0) raise_invalid("scale must not be 0");
  sft3_level* level = nullptr;
  call.release_gil();
  call.finish(sft3_load_level(file.c_str(), &options, &level));
  return wrap(level, sft3_level_destroy);
}

nb::object load_map(nb::handle path, nb::handle pixels, nb::handle solid, nb::handle one_way,
                    nb::handle passable, nb::handle level_name) {
  Call call;
  const std::string file = path_of(path);
  const Names solids(solid, "solid"), one_ways(one_way, "one_way"), passables(passable, "passable");
  const std::string name = level_name.is_none() ? "" : text_of(level_name, "level");
  const sft2_level_options options = {from_python(pixels, "pixels", false), solids.data(),
                                      one_ways.data(), passables.data(), name.c_str()};
  sft2_level* level = nullptr;
  call.release_gil();
  call.finish(sft2_load_level(file.c_str(), &options, &level));
  return wrap(level, sft2_level_destroy);
}

struct Map {
  using Level = sft2_level;
  static constexpr auto item_class = "Item2";
  static constexpr auto item_at = sft2_level_item;
  static constexpr auto make_placed = sft2_make_placed;
  static constexpr auto destroy_shape = sft2_shape_destroy;
};

struct Scene {
  using Level = sft3_level;
  static constexpr auto item_class = "Item3";
  static constexpr auto item_at = sft3_level_item;
  static constexpr auto make_placed = sft3_make_placed;
  static constexpr auto destroy_shape = sft3_shape_destroy;
};

template <class Item>
bool is_property(const Item* item) {
  return item != nullptr && item->kind == SFT_DATA &&
         std::string_view(item->class_name) == "property";
}

// The item has its own shape, and so may outlive the level.
template <class Space>
nb::object make_item(const typename Space::Level* level, size_t index) {
  const auto& item = *Space::item_at(level, index);
  nb::object shape = nb::none();
  if (auto* copy = item.shape; copy != nullptr) {
    if (const sft_status status = Space::make_placed(item.shape, {}, &copy)) raise_status(status);
    shape = wrap(copy, Space::destroy_shape);
  }
  const nb::dict properties;
  while (is_property(Space::item_at(level, ++index))) {
    const auto& property = *Space::item_at(level, index);
    properties[decode(property.name)] =
        decode({static_cast<const char*>(property.data), property.data_size});
  }
  return nb::module_::import_("surefoot._items")
      .attr(Space::item_class)(static_cast<sft_item_kind>(item.kind), decode(item.name),
                               decode(item.class_name), to_python(item.pose.position),
                               to_python(item.pose.rotation), shape,
                               nb::bytes(item.data, item.data_size), properties);
}

template <class Space>
nb::list list_items(nb::handle self, nb::handle kind, nb::handle name) {
  Call call;
  const uint32_t wanted_kind = from_python(kind, "kind", SFT_SOLID);
  const std::string wanted_name = name.is_none() ? "" : text_of(name, "name");
  const auto* const level = call.read<typename Space::Level>(self, "self");
  nb::list items;
  for (size_t i = 0; const auto* item = Space::item_at(level, i); ++i) {
    const bool is_named = item->name == wanted_name || item->class_name == wanted_name;
    if ((kind.is_none() || item->kind == wanted_kind) && (name.is_none() || is_named) &&
        !is_property(item)) {
      items.append(make_item<Space>(level, i));
    }
  }
  return items;
}

template <class Space>
nb::object find_marker(nb::handle self, nb::handle name) {
  const Call call;
  const nb::list markers =
      list_items<Space>(self, to_python(SFT_MARKER), decode(text_of(name, "name")));
  if (!markers.empty()) return markers[0];
  PyErr_Format(PyExc_KeyError, "the level has no marker with the name or class %R", name.ptr());
  throw nb::python_error();
}

template <class Space>
void bind_items() {
  const nb::handle type = class_of<typename Space::Level>();
  const std::string item = std::string("surefoot.") + Space::item_class;
  add_method(type, "items",
             ("def items(self, kind: ItemKind | None = None, name: str | None = None) -> list[" +
              item + "]")
                 .c_str(),
             "All of its items, or those of this kind and with this name or class.",
             list_items<Space>, optional("kind"), optional("name"));
  add_method(type, "marker", ("def marker(self, name: str) -> " + item).c_str(),
             "The first marker with this name or class. Raises `KeyError` if there is none.",
             find_marker<Space>, required("name"));
}

}  // namespace

void bind_levels() {
  bind_items<Map>();
  bind_items<Scene>();
  add_static(class_of<sft3_level>(), "load",
             "def load(path: str | os.PathLike[str], scale: float = 1, z_up: bool = False, "
             "skip: collections.abc.Iterable[str] = (), "
             "separate: collections.abc.Iterable[str] = (), ignore_name_hints: bool = False, "
             "ignore_physics: bool = False) -> Level3",
             "Reads an OBJ, a glTF, a GLB, a brush map or a baked level. `skip` names objects to "
             "leave out, and `separate` those to keep apart as parts; `*` stands for any text.",
             load_level, required("path"), optional("scale"), optional("z_up"), optional("skip"),
             optional("separate"), optional("ignore_name_hints"), optional("ignore_physics"));
  add_static(class_of<sft2_level>(), "load",
             "def load(path: str | os.PathLike[str], pixels: bool = False, "
             "solid: collections.abc.Iterable[str] = (), "
             "one_way: collections.abc.Iterable[str] = (), "
             "passable: collections.abc.Iterable[str] = (), level: str | None = None) -> Level2",
             "Reads a Tiled map, an LDtk project, a plain grid or a baked map, in tiles or in "
             "`pixels`. Names stand for layers, objects, classes or properties. `level` is one of "
             "an LDtk project's.",
             load_map, required("path"), optional("pixels"), optional("solid"), optional("one_way"),
             optional("passable"), optional("level"));
}

}  // namespace surefoot::python
