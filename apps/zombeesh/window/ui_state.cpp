#include "zombeesh/window/ui_state.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "zombeesh/window/actions.hpp"

namespace zombeesh {
namespace {

// In pixels for each cell.
constexpr double first_zoom = 21, least_zoom = 3, greatest_zoom = 72;
constexpr std::size_t max_notices = 4, longest_line = 150;

Sound sound_of(const Command& command) {
  if (std::holds_alternative<Attack>(command) || std::holds_alternative<AttackMove>(command)) {
    return Sound::attack_order;
  }
  if (std::holds_alternative<Demolish>(command)) return Sound::building_fell;
  return std::holds_alternative<Upgrade>(command) ? Sound::built : Sound::move_order;
}

}  // namespace

UiState::UiState(Match first, const SavedUi& saved_ui, WindowOptions settings, Vec2 window_size)
    : match(std::move(first)),
      options(std::move(settings)),
      layout(window_size, game().terrain.bounds().max),
      camera(game().terrain.bounds(), layout.view) {
  look(saved_ui);
}

void UiState::begin(Match next, const SavedUi& saved_ui) {
  match = std::move(next);
  ++match_number;
  effects = {};
  tool.reset();
  drag.reset();
  notices.clear();
  is_paused = false;
  layout = Layout(layout.size, game().terrain.bounds().max);
  look(saved_ui);
}

void UiState::look(const SavedUi& saved_ui) {
  camera = kit::Camera(game().terrain.bounds(), layout.view);
  camera.set_zoom_limits(least_zoom, greatest_zoom);
  camera.set_zoom(saved_ui.zoom > 0 ? saved_ui.zoom : first_zoom * layout.scale);
  camera.center_on(saved_ui.zoom > 0 ? saved_ui.camera : base_center(game().terrain));
  const auto restore = [&](kit::Selection& restored, std::vector<Entity> saved) {
    std::erase_if(saved, [&](Entity entity) { return !game().healths.contains(entity); });
    restored.select(saved);
  };
  restore(selection, saved_ui.selection);
  for (std::size_t i = 0; i < groups.size(); ++i) restore(groups[i], saved_ui.groups[i]);
  ruins = saved_ui.ruins;
  difficulty = game().progress.difficulty;
  dialog = Dialog::none;
  if (const Playback* playback = match.playback(); playback != nullptr) {
    if (const std::string warning = playback->version_warning(); !warning.empty()) {
      notify(sentence(warning), true);
    }
  } else if (match.has_ended()) {
    dialog = Dialog::menu;
  }
}

SavedUi UiState::saved_ui() const {
  SavedUi saved_ui = {camera.center(), camera.zoom(), selection.entities(), {}, ruins};
  for (std::size_t i = 0; i < groups.size(); ++i) saved_ui.groups[i] = groups[i].entities();
  return saved_ui;
}

void UiState::resize(Vec2 window_size) {
  if (window_size == layout.size) return;
  layout = Layout(window_size, game().terrain.bounds().max);
  camera.set_viewport(layout.view);
}

void UiState::advance(double seconds) {
  wall_clock += seconds;
  // A long frame, such as one that loads a game, must not use up a notice's time.
  for (Notice& notice : notices) notice.seconds_left -= std::min(seconds, 0.25);
  std::erase_if(notices, [](const Notice& notice) { return notice.seconds_left <= 0; });

  clock.set_paused(is_paused || dialog != Dialog::none || match.has_ended());
  for (int due = clock.advance(seconds); due > 0 && !match.has_ended(); --due) tick();
  if (Session* session = match.session()) session->preview_routes();
  selection.drop_dead(game().entities);
  for (kit::Selection& group : groups) group.drop_dead(game().entities);
  std::erase_if(ruins, [&](const Build& ruin) {
    const int side = spec(ruin.kind).size;
    const kit::Obstacle obstacle = game().build_grid.check(game().world, ruin.corner, {side, side});
    return obstacle != kit::Obstacle::none && obstacle != kit::Obstacle::unit;
  });
}

void UiState::tick() {
  const bool was_fighting = !game().zombies.empty();
  match.tick();
  effects.watch(game());
  for (const GameEvent& event : game().events) report(event);
  if (match.has_ended()) {
    if (const Outcome outcome = game().progress.outcome; outcome != Outcome::playing) {
      play(outcome == Outcome::victory ? Sound::victory : Sound::defeat);
    }
    dialog = Dialog::menu;
    menu_enabled_at = wall_clock + 1.5;
    tool.reset();
    drag.reset();
  } else if (was_fighting && game().zombies.empty() && zombies_left(game()) == 0) {
    notify(fmt::format("Wave {} is beaten", game().progress.wave));
    play(Sound::wave_beaten);
    autosave(*this);
  }
}

void UiState::report(const GameEvent& event) {
  if (const std::optional<Cue> cue = cue_for(event, camera.visible())) cues.push_back(*cue);
  const int wave = game().progress.wave;
  if (event.kind == GameEvent::Kind::wave_began) {
    notify(fmt::format("{}: {} zombies are coming",
                       wave == wave_count ? "The last wave" : fmt::format("Wave {}", wave),
                       surefoot::app::with_commas(wave_specs[wave - 1].zombies)),
           true);
  } else if (event.kind == GameEvent::Kind::no_path && !match.is_scripted()) {
    notify("There is no way there: soldiers need a gate to pass a fence or a wall", true);
  } else if (event.kind == GameEvent::Kind::building_fell && event.building != BuildingKind::base) {
    const int side = spec(event.building).size;
    ruins.push_back({event.building, game().build_grid.snap(event.at, {side, side})});
  } else if (event.kind == GameEvent::Kind::crate_taken) {
    notify(fmt::format("Supplies: +{} scrap", event.size));
  } else if (event.kind == GameEvent::Kind::bitten && game().base &&
             game().healths[game().base].regenerates_at > game().progress.now) {
    notify("The base is under attack", true);
  }
}

bool UiState::give(const Command& command) {
  const CommandError error = match.give(command);
  if (!error.empty()) notify(sentence(error), true);
  play(error.empty() ? sound_of(command) : Sound::error);
  return error.empty();
}

void UiState::notify(std::string text, bool is_bad) {
  const double seconds = 3 + static_cast<double>(text.size()) / 20;
  for (Notice& notice : notices) {
    if (notice.text != text) continue;
    notice.seconds_left = seconds;
    return;
  }
  if (notices.size() == max_notices) notices.erase(notices.begin());
  notices.push_back({std::move(text), is_bad, seconds});
}

std::vector<Entity> UiState::selected_soldiers() const {
  std::vector<Entity> squad = selection.entities();
  std::erase_if(squad, [&](Entity entity) { return !game().soldiers.contains(entity); });
  return squad;
}

std::vector<Build> UiState::plan() const {
  if (!tool || (!drag && !is_inside(mouse, layout.view))) return {};
  const kit::BuildGrid& grid = game().build_grid;
  const int side = spec(*tool).size;
  const Cell end = grid.snap(cursor(), {side, side});
  const Cell start = drag && spec(*tool).barrier ? grid.snap(drag->from) : end;
  std::vector<Build> builds;
  for (const Cell cell : kit::cells_between(start, end, longest_line))
    builds.push_back({*tool, cell});
  return builds;
}

double UiState::seconds() const { return (game().progress.now + clock.blend()) * tick_seconds; }

std::string sentence(std::string_view text) {
  std::string result(text);
  if (!result.empty() && result[0] >= 'a' && result[0] <= 'z') result[0] -= 'a' - 'A';
  return result;
}

}  // namespace zombeesh
