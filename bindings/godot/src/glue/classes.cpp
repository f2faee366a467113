#include "glue/classes.hpp"

#include <deque>

namespace surefoot::godot {
namespace {

// Owns the strings that a GDExtensionPropertyInfo points to.
class PropertyInfo {
 public:
  PropertyInfo(const char* name, TypeInfo type, const Hint& hint = {})
      : type_(type.type),
        kind_(hint.kind),
        name_(name),
        class_name_(type.class_name),
        hint_(hint.text.c_str()) {}

  GDExtensionPropertyInfo get() {
    constexpr std::uint32_t stored_and_shown = 6, nil_is_variant = 1U << 17;  // PROPERTY_USAGE_
    const std::uint32_t usage =
        stored_and_shown | (type_ == GDEXTENSION_VARIANT_TYPE_NIL ? nil_is_variant : 0);
    return {type_, &name_, &class_name_, kind_, &hint_, usage};
  }

 private:
  GDExtensionVariantType type_;
  std::uint32_t kind_;
  StringName name_, class_name_;
  String hint_;
};

void call_with_variants(void* bound, void* self, const GDExtensionConstVariantPtr* given,
                        GDExtensionInt given_count, void* result, GDExtensionCallError* error) {
  const Method& method = *static_cast<const Method*>(bound);
  const auto count = static_cast<std::int32_t>(method.parameters.size());
  const auto required = count - static_cast<std::int32_t>(method.defaults.size());
  if (given_count > count) {
    *error = {GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, count};
    return;
  }
  if (given_count < required) {
    *error = {GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, required};
    return;
  }
  std::vector<Variant> arguments(count);
  for (std::int32_t i = 0; i < count; ++i) {
    arguments[i] =
        i < given_count ? *static_cast<const Variant*>(given[i]) : method.defaults[i - required];
    if (const auto type = method.parameters[i].type; !arguments[i].convert(type)) {
      *error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, static_cast<std::int32_t>(type)};
      return;
    }
  }
  *static_cast<Variant*>(result) = method.call(self, arguments.data());
}

void call_with_pointers(void* bound, void* self, const GDExtensionConstTypePtr* arguments,
                        void* result) {
  static_cast<const Method*>(bound)->call_typed(self, arguments, result);
}

std::string type_name(TypeInfo info) {
  if (info.is_void) return "void";
  if (info.type == GDEXTENSION_VARIANT_TYPE_NIL) return "Variant";
  if (info.type == GDEXTENSION_VARIANT_TYPE_OBJECT) return info.class_name;
  String name;
  api.variant_get_type_name(info.type, &name);
  return Variant(name).text();
}

// The start of an element of Godot's class reference.
std::string opening(const char* tag, const std::string& name, const std::string& attributes = "") {
  return std::string("<") + tag + " name=\"" + name + "\" " + attributes + ">";
}

std::string attribute(const char* name, const std::string& value) {
  return name + ("=\"" + value + "\" ");
}

std::string parameter_help(std::size_t index, const char* name, TypeInfo type,
                           const Variant& fallback = {}) {
  const bool is_optional = fallback.type() != GDEXTENSION_VARIANT_TYPE_NIL;
  return opening("param", name,
                 attribute("index", std::to_string(index)) + attribute("type", type_name(type)) +
                     (is_optional ? attribute("default", fallback.text()) : "") + "/");
}

}  // namespace

std::vector<std::unique_ptr<ClassRecord>>& registered_classes() {
  static std::vector<std::unique_ptr<ClassRecord>> classes;
  return classes;
}

ClassRecord::ClassRecord(const char* name, const char* parent, const char* help,
                         const GDExtensionClassCreationInfo5& info)
    : name_(name) {
  const StringName parent_name = parent;
  api.classdb_register_extension_class5(library, &name_, &parent_name, &info);
  const std::string text = help;
  introduction_ = opening("class", name, attribute("inherits", parent)) + "<brief_description>" +
                  text.substr(0, text.find('\n')) + "</brief_description><description>" + text +
                  "</description>";
}

ClassRecord::~ClassRecord() { api.classdb_unregister_extension_class(library, &name_); }

void ClassRecord::add_method(const std::string& name, std::unique_ptr<Method> method,
                             bool is_static, const std::vector<Parameter>& parameters,
                             const std::string& help) {
  std::deque<PropertyInfo> owners;
  std::vector<GDExtensionPropertyInfo> arguments;
  std::string described;
  for (std::size_t i = 0; i < method->parameters.size(); ++i) {
    const auto& [parameter, fallback] = parameters[i];
    arguments.push_back(owners.emplace_back(parameter, method->parameters[i]).get());
    if (fallback.type() != GDEXTENSION_VARIANT_TYPE_NIL) method->defaults.push_back(fallback);
    described += parameter_help(i, parameter, method->parameters[i], fallback);
  }
  std::vector<GDExtensionVariantPtr> defaults;
  for (Variant& fallback : method->defaults) defaults.push_back(&fallback);
  std::vector<GDExtensionClassMethodArgumentMetadata> metadata(arguments.size());
  GDExtensionPropertyInfo result = owners.emplace_back("", method->result).get();
  StringName method_name = name.c_str();
  const GDExtensionClassMethodInfo info = {
      .name = &method_name,
      .method_userdata = method.get(),
      .call_func = call_with_variants,
      .ptrcall_func = call_with_pointers,
      .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL |
                      (is_static ? std::uint32_t{GDEXTENSION_METHOD_FLAG_STATIC} : 0U),
      .has_return_value = static_cast<GDExtensionBool>(!method->result.is_void),
      .return_value_info = &result,
      .return_value_metadata = GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE,
      .argument_count = static_cast<std::uint32_t>(arguments.size()),
      .arguments_info = arguments.data(),
      .arguments_metadata = metadata.data(),
      .default_argument_count = static_cast<std::uint32_t>(defaults.size()),
      .default_arguments = defaults.data()};
  api.classdb_register_extension_class_method(library, &name_, &info);
  if (!help.empty()) {
    method_help_ += opening("method", name, is_static ? attribute("qualifiers", "static") : "") +
                    "<return " + attribute("type", type_name(method->result)) + "/>" + described +
                    "<description>" + help + "</description></method>";
  }
  methods_.push_back(std::move(method));
}

void ClassRecord::add_property(const std::string& name, TypeInfo type, const Hint& hint,
                               const char* help) {
  PropertyInfo property(name.c_str(), type, hint);
  const GDExtensionPropertyInfo info = property.get();
  const std::string set = "set_" + name, get = "get_" + name;
  const StringName setter = set.c_str(), getter = get.c_str();
  api.classdb_register_extension_class_property(library, &name_, &info, &setter, &getter);
  property_help_ += opening("member", name,
                            attribute("type", type_name(type)) + attribute("setter", set) +
                                attribute("getter", get)) +
                    help + "</member>";
}

void ClassRecord::add_group(const char* title, const char* prefix, bool is_subgroup) {
  const String shown = title, start = prefix;
  (is_subgroup
       ? api.classdb_register_extension_class_property_subgroup
       : api.classdb_register_extension_class_property_group)(library, &name_, &shown, &start);
}

void ClassRecord::add_constant(const char* enumeration, const char* name, std::int64_t value,
                               const char* help) {
  const StringName group = enumeration, constant = name;
  api.classdb_register_extension_class_integer_constant(library, &name_, &group, &constant, value,
                                                        0);
  constant_help_ +=
      opening("constant", name,
              attribute("value", std::to_string(value)) + attribute("enum", enumeration)) +
      help + "</constant>";
}

void ClassRecord::add_signal(const char* name,
                             const std::vector<std::pair<const char*, TypeInfo>>& parameters,
                             const char* help) {
  std::deque<PropertyInfo> owners;
  std::vector<GDExtensionPropertyInfo> arguments;
  signal_help_ += opening("signal", name);
  for (const auto& [parameter, type] : parameters) {
    signal_help_ += parameter_help(arguments.size(), parameter, type);
    arguments.push_back(owners.emplace_back(parameter, type).get());
  }
  signal_help_ += std::string("<description>") + help + "</description></signal>";
  const StringName signal = name;
  api.classdb_register_extension_class_signal(library, &name_, &signal, arguments.data(),
                                              std::ssize(arguments));
}

std::string ClassRecord::help() const {
  return R"(<?xml version="1.0" encoding="UTF-8" ?>)" + introduction_ + "<methods>" + method_help_ +
         "</methods><members>" + property_help_ + "</members><signals>" + signal_help_ +
         "</signals><constants>" + constant_help_ + "</constants></class>";
}

}  // namespace surefoot::godot
