// Finds fonts by name, and keeps them open.
#include <surefoot/kit_sdl/fonts.hpp>

#include <sstream>

#include <SDL_ttf.h>

#include "glyph_sheets.hpp"

namespace surefoot::kit {
namespace {

namespace fs = std::filesystem;

// Normalizes a name, so that "DejaVu Sans Bold" and "DejaVuSans-Bold" are equal.
std::string normalized_name(std::string_view name) {
  std::string plain;
  for (const char letter : name) {
    if (letter == ' ' || letter == '-' || letter == '_') continue;
    plain += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  constexpr std::string_view regular = "regular";
  if (plain.ends_with(regular)) plain.resize(plain.size() - regular.size());
  return plain;
}

void list_fonts(const fs::path& folder, std::map<std::string, fs::path>& fonts) {
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                         error);
  for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    const std::string type = normalized_name(entry->path().extension().string());
    if (type == ".ttf" || type == ".otf" || type == ".ttc") {
      fonts.try_emplace(normalized_name(entry->path().stem().string()), entry->path());
    }
  }
}

}  // namespace

std::vector<fs::path> system_font_folders() {
  std::vector<fs::path> folders;
  const auto add_below = [&](const char* variable, const char* folder) {
    if (const char* root = SDL_getenv(variable)) folders.push_back(fs::path(root) / folder);
  };
  add_below("HOME", ".local/share/fonts");
  add_below("HOME", ".fonts");
  add_below("HOME", "Library/Fonts");
  add_below("WINDIR", "Fonts");
  folders.insert(folders.end(), {"/usr/local/share/fonts", "/usr/share/fonts", "/Library/Fonts",
                                 "/System/Library/Fonts"});
  return folders;
}

Fonts::Fonts(SDL_Renderer* renderer, std::vector<fs::path> folders)
    : folders_(std::move(folders)),
      sheets_(std::make_unique<GlyphSheets>(renderer)),
      started_(TTF_Init() == 0) {}

Fonts::~Fonts() {
  fonts_.clear();
  if (started_) TTF_Quit();
}

fs::path Fonts::find(const std::string& names) {
  std::error_code ignored;
  if (fs::is_regular_file(names, ignored)) return names;
  if (installed_.empty()) {
    for (const fs::path& folder : folders_) list_fonts(folder, installed_);
  }
  std::istringstream list(names);
  for (std::string name; std::getline(list, name, ',');) {
    if (const auto found = installed_.find(normalized_name(name)); found != installed_.end()) {
      return found->second;
    }
  }
  return {};
}

Loaded<Font*> Fonts::get(const std::string& names, int size) {
  if (const auto kept = fonts_.find({names, size}); kept != fonts_.end()) return kept->second.get();
  if (size < 1 || size > 256) return LoadError{"a font's size must be from 1 to 256 pixels"};
  const fs::path file = find(names);
  if (file.empty()) {
    std::string message = "no font was found for \"" + names + "\" in";
    for (const fs::path& folder : folders_) message.append(" ").append(folder.string());
    return LoadError{message + "; install one (Debian has fonts-dejavu-core), or name its file"};
  }
  TTF_Font* face = TTF_OpenFont(file.string().c_str(), size);
  if (face == nullptr) {
    return LoadError{file.string() + ": cannot read it as a font: " + TTF_GetError()};
  }
  std::unique_ptr<Font>& font = fonts_[{names, size}];
  font.reset(new Font(face, *sheets_));
  return font.get();
}

}  // namespace surefoot::kit
