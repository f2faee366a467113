#include "glue/values.hpp"

#include <vector>

namespace surefoot::godot {

std::string Variant::text() const {
  String string;
  api.variant_stringify(this, &string);
  std::string text(static_cast<std::size_t>(api.string_to_utf8_chars(&string, nullptr, 0)), ' ');
  api.string_to_utf8_chars(&string, text.data(), static_cast<GDExtensionInt>(text.size()));
  return text;
}

bool Variant::convert(GDExtensionVariantType to) {
  if (to == variant_type || to == type()) return true;
  if (api.variant_can_convert_strict(type(), to) == 0) return false;
  const void* const arguments[] = {this};
  Variant converted;
  GDExtensionCallError error = {};
  api.variant_construct(to, &converted, std::data(arguments), 1, &error);
  *this = converted;
  return error.error == GDEXTENSION_CALL_OK;
}

void Variant::call(const char* method, std::span<const Variant> arguments) {
  std::vector<const void*> pointers;
  for (const Variant& argument : arguments) pointers.push_back(&argument);
  const StringName name = method;
  Variant result;
  GDExtensionCallError error = {};
  api.variant_call(this, &name, pointers.data(), std::ssize(pointers), &result, &error);
}

void Dictionary::set(const char* key, const Variant& value) {
  const Variant name = String(key);
  *static_cast<Variant*>(api.dictionary_operator_index(this, &name)) = value;
}

}  // namespace surefoot::godot
