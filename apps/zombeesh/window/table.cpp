#include "zombeesh/window/table.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "zombeesh/window/actions.hpp"

namespace zombeesh {
namespace {

// In pixels for each cell.
constexpr double first_zoom = 21, least_zoom = 3, greatest_zoom = 72;
constexpr std::size_t max_notices = 4, longest_line = 150;

}  // namespace

Table::Table(Match first, const Desk& desk, WindowOptions settings, Vec2 window_size)
    : match(std::move(first)),
      options(std::move(settings)),
      layout(window_size, game().terrain.bounds().max),
      camera(game().terrain.bounds(), layout.view) {
  look(desk);
}

void Table::begin(Match next, const Desk& desk) {
  match = std::move(next);
  ++match_number;
  effects = {};
  tool.reset();
  drag.reset();
  notices.clear();
  is_paused = false;
  layout = Layout(layout.size, game().terrain.bounds().max);
  look(desk);
}

void Table::look(const Desk& desk) {
  camera = kit::Camera(game().terrain.bounds(), layout.view);
  camera.set_zoom_limits(least_zoom, greatest_zoom);
  camera.set_zoom(desk.zoom > 0 ? desk.zoom : first_zoom * layout.scale);
  camera.center_on(desk.zoom > 0 ? desk.camera : base_center(game().terrain));
  const auto restore = [&](kit::Selection& restored, std::vector<Entity> saved) {
    std::erase_if(saved, [&](Entity entity) { return !game().healths.contains(entity); });
    restored.select(saved);
  };
  restore(selection, desk.selection);
  for (std::size_t i = 0; i < groups.size(); ++i) restore(groups[i], desk.groups[i]);
  ruins = desk.ruins;
  difficulty = game().progress.difficulty;
  sheet = Sheet::none;
  if (const Playback* playback = match.playback(); playback != nullptr) {
    if (const std::string warning = playback->version_warning(); !warning.empty()) {
      tell(sentence(warning), true);
    }
  } else if (match.has_ended()) {
    sheet = Sheet::menu;
  }
}

Desk Table::desk() const {
  Desk desk = {camera.center(), camera.zoom(), selection.entities(), {}, ruins};
  for (std::size_t i = 0; i < groups.size(); ++i) desk.groups[i] = groups[i].entities();
  return desk;
}

void Table::resize(Vec2 window_size) {
  if (window_size == layout.size) return;
  layout = Layout(window_size, game().terrain.bounds().max);
  camera.set_viewport(layout.view);
}

void Table::advance(double seconds) {
  wall_clock += seconds;
  // A notice waits out a long frame, such as one that loads a game.
  for (Notice& notice : notices) notice.seconds_left -= std::min(seconds, 0.25);
  std::erase_if(notices, [](const Notice& notice) { return notice.seconds_left <= 0; });

  clock.set_paused(is_paused || sheet != Sheet::none || match.has_ended());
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

void Table::tick() {
  const bool was_fighting = !game().zombies.empty();
  match.tick();
  effects.watch(game());
  for (const Happening& happening : game().happenings) report(happening);
  if (match.has_ended()) {
    sheet = Sheet::menu;
    menu_works_at = wall_clock + 1.5;
    tool.reset();
    drag.reset();
  } else if (was_fighting && game().zombies.empty() && zombies_left(game()) == 0) {
    tell(fmt::format("Wave {} is beaten", game().progress.wave));
    autosave(*this);
  }
}

void Table::report(const Happening& happening) {
  const int wave = game().progress.wave;
  if (happening.kind == Happening::Kind::wave_began) {
    tell(fmt::format("{}: {} zombies are coming",
                     wave == wave_count ? "The last wave" : fmt::format("Wave {}", wave),
                     surefoot::app::with_commas(wave_specs[wave - 1].zombies)),
         true);
  } else if (happening.kind == Happening::Kind::no_way && !match.is_scripted()) {
    tell("There is no way there: soldiers need a gate to pass a fence or a wall", true);
  } else if (happening.kind == Happening::Kind::building_fell &&
             happening.building != BuildingKind::base) {
    const int side = spec(happening.building).size;
    ruins.push_back({happening.building, game().build_grid.snap(happening.at, {side, side})});
  } else if (happening.kind == Happening::Kind::crate_taken) {
    tell(fmt::format("Supplies: +{} scrap", happening.size));
  } else if (happening.kind == Happening::Kind::bitten && game().base &&
             game().healths[game().base].calm_at > game().progress.now) {
    tell("The base is under attack", true);
  }
}

bool Table::give(const Command& command) {
  const Refusal refusal = match.give(command);
  if (!refusal.empty()) tell(sentence(refusal), true);
  return refusal.empty();
}

void Table::tell(std::string text, bool is_bad) {
  const double seconds = 3 + static_cast<double>(text.size()) / 20;
  for (Notice& notice : notices) {
    if (notice.text != text) continue;
    notice.seconds_left = seconds;
    return;
  }
  if (notices.size() == max_notices) notices.erase(notices.begin());
  notices.push_back({std::move(text), is_bad, seconds});
}

std::vector<Entity> Table::selected_soldiers() const {
  std::vector<Entity> squad = selection.entities();
  std::erase_if(squad, [&](Entity entity) { return !game().soldiers.contains(entity); });
  return squad;
}

std::vector<Build> Table::plan() const {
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

double Table::seconds() const { return (game().progress.now + clock.blend()) * tick_seconds; }

std::string sentence(std::string_view text) {
  std::string result(text);
  if (!result.empty() && result[0] >= 'a' && result[0] <= 'z') result[0] -= 'a' - 'A';
  return result;
}

}  // namespace zombeesh
