// What Godot calls when it loads and unloads the add-on.
#include <surefoot/log.hpp>

#include "character/character.hpp"
#include "crowd/crowd_node.hpp"
#include "glue/log.hpp"
#include "space/large_pages.hpp"
#include "space/world_class.hpp"

namespace surefoot::godot {
namespace {

// Only the editor has this function.
GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars load_help = nullptr;

template <int D>
void register_classes() {
  register_character<D>();
  register_crowd<D>();
  register_world<D>();
}

void initialize(void* /*data*/, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_SCENE) {
    note_main_thread();
    set_log_callback({});  // Each call logs its own errors, with the node's name.
    use_large_pages();
    register_classes<2>();
    register_classes<3>();
  } else if (level == GDEXTENSION_INITIALIZATION_EDITOR && load_help != nullptr &&
             gd::Engine::singleton().is_editor_hint()) {
    for (const auto& record : registered_classes()) load_help(record->help().c_str());
  }
}

void deinitialize(void* /*data*/, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_SCENE) registered_classes().clear();
}

}  // namespace
}  // namespace surefoot::godot

#ifdef _WIN32
#define SUREFOOT_EXPORT __declspec(dllexport)
#else
#define SUREFOOT_EXPORT __attribute__((visibility("default")))
#endif

extern "C" SUREFOOT_EXPORT GDExtensionBool
surefoot_godot_init(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr token,
                    GDExtensionInitialization* setup) {
  using namespace surefoot::godot;
  if (!api.load(find)) return 0;
  library = token;
  load_help = reinterpret_cast<decltype(load_help)>(find("editor_help_load_xml_from_utf8_chars"));
  *setup = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, initialize, deinitialize};
  return 1;
}
