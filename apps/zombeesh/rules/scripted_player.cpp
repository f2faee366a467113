#include "zombeesh/rules/scripted_player.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "zombeesh/rules/orders.hpp"

namespace zombeesh {
namespace {

// From the base's middle, in cells.
constexpr int yard = 8, fence_ring = 14;

// What the bot wants to own by each wave.
struct Plan {
  int workshops, towers, mortars, soldiers, upgrades, fences;
};

constexpr std::array<Plan, wave_count> plans = {{
    {2, 1, 0, 0, 0, 0},
    {4, 3, 0, 0, 0, 0},
    {5, 5, 0, 6, 0, 1},
    {6, 8, 0, 8, 0, 1},
    {6, 12, 1, 10, 1, 1},
    {6, 16, 3, 12, 1, 1},
    {6, 20, 6, 16, 2, 2},
    {6, 24, 9, 20, 3, 2},
    {6, 30, 12, 24, 3, 3},
    {6, 60, 16, 40, 4, 3},
}};

// An octagonal distance metric, so that the rings are octagons.
double ring_of(Vec2 offset) {
  const double x = std::abs(offset.x), y = std::abs(offset.y);
  return std::max({x, y, (x + y) * 0.72});
}

class Bot {
 public:
  Bot(const Game& game, const std::function<CommandError(const Command&)>& give)
      : game_(game), give_(give), home_(base_center(game.terrain)) {
    const bool fighting = zombies_left(game) > 0;
    const int wave = std::min(game.progress.wave + (fighting ? 0 : 1), wave_count);
    for (int lair = 0; lair < std::ssize(game.terrain.lairs); ++lair) {
      if (comes_from(game, wave, lair)) fronts_.push_back(arrival_from(game.terrain.lairs[lair]));
    }
    if (fronts_.empty()) fronts_.push_back(home_ + Vec2{0, fence_ring});
  }

  // Buys what the current wave's plan lacks, then the next wave's, until the scrap runs out.
  void spend() {
    for (int wave = std::max(game_.progress.wave - 1, 0); wave < wave_count; ++wave) {
      const Plan& plan = plans[wave];
      const bool done = fence(plan.fences) && have(BuildingKind::tower, plan.towers * 2 / 3 + 1) &&
                        have(BuildingKind::workshop, plan.workshops) && upgrade(plan.upgrades) &&
                        have(BuildingKind::mortar, plan.mortars) && recruit(plan.soldiers) &&
                        have(BuildingKind::tower, plan.towers);
      if (!done) return;
    }
  }

  void command_soldiers() {
    std::vector<Entity> idle;
    for (const auto [entity, soldier] : game_.soldiers) {
      if (!soldier.post && orders_of(game_, entity).empty()) idle.push_back(entity);
    }
    const int enemies = zombies_left(game_);
    const Tick time_left = game_.progress.next_wave_at - game_.progress.now;
    if (enemies > 0 && enemies <= std::ssize(idle)) {
      if (!game_.zombies.empty()) give_(Attack{idle, (*game_.zombies.begin()).first});
      return;
    }
    if (enemies == 0 && time_left > 15 * second) fetch_crates(idle);
    const Vec2 post = home_ + normalized(worst_front() - home_) * (fence_ring - 3);
    std::erase_if(idle,
                  [&](Entity one) { return distance(game_.transforms[one].position, post) < 6; });
    if (!idle.empty()) give_(Move{idle, post});
  }

 private:
  // Where the shortest walk from a lair meets the fence.
  [[nodiscard]] Vec2 arrival_from(Cell lair) const {
    Vec2 at = center_of(lair);
    for (int steps = 0; steps < 4000 && ring_of(at - home_) > fence_ring + 3; ++steps) {
      at += game_.breach_route.direction(at) / 2;
    }
    return at;
  }

  [[nodiscard]] Vec2 worst_front() const {
    const auto near = game_.world.nearest(Circle{home_, 0}, fence_ring + 6, {layer::zombie});
    return near ? near->point : fronts_.front();
  }

  [[nodiscard]] int count(BuildingKind kind) const {
    return game_.building_counts[static_cast<int>(kind)];
  }

  template <class Visit>
  void each_cell_within(int reach, const Visit& visit) const {
    const Cell middle = cell_of(home_);
    for (int row = -reach; row < reach; ++row) {
      for (int column = -reach; column < reach; ++column) {
        const Cell cell = {middle.column + column, middle.row + row};
        if (game_.base_distances.steps(cell) != DistanceMap::unreached) visit(cell);
      }
    }
  }

  // Buildings stand on a lattice with lanes between them. Guns keep out of the yard while they can.
  [[nodiscard]] std::optional<Cell> site_for(BuildingKind kind) const {
    const int side = spec(kind).size;
    const Vec2 front = fronts_[count(kind) % fronts_.size()];
    std::optional<Cell> best;
    double best_score = 0;
    each_cell_within(fence_ring, [&](Cell corner) {
      const Vec2 offset = Vec2{corner.column + side / 2.0, corner.row + side / 2.0} - home_;
      const double ring = ring_of(offset);
      if (ring > fence_ring - 1.5 || !leaves_lanes(corner, side)) return;
      double score = ring;
      if (spec(kind).weapon) {
        const double wanted_ring = kind == BuildingKind::tower ? fence_ring - 2 : yard;
        score = distance(home_ + offset, front) + 3 * std::abs(ring - wanted_ring);
      }
      if ((best && score >= best_score) || !check_site(game_, {kind, corner}).empty()) return;
      best = corner;
      best_score = score;
    });
    return best;
  }

  // Keeps clear the two roads through the base, and a lane of one cell round large buildings.
  [[nodiscard]] bool leaves_lanes(Cell corner, int side) const {
    const Cell middle = cell_of(home_);
    if (corner.column <= middle.column && corner.column + side >= middle.column) return false;
    if (corner.row <= middle.row && corner.row + side >= middle.row) return false;
    for (int i = 0; i < (side + 2) * (side + 2); ++i) {
      const Cell near = {corner.column - 1 + i % (side + 2), corner.row - 1 + i / (side + 2)};
      const Building* other = game_.buildings.find(game_.building_at.get(near, {}));
      if (other != nullptr && spec(other->kind).size > 2 &&
          (side > 2 || other->kind == BuildingKind::barracks))
        return false;
    }
    return true;
  }

  // This and the next three return false while the bot cannot afford what it wants.
  bool have(BuildingKind kind, int wanted) {
    while (count(kind) < wanted) {
      if (game_.progress.scrap < price(game_, kind)) return false;
      const std::optional<Cell> site = site_for(kind);
      if (!site || !give_(Build{kind, *site}).empty()) break;
    }
    return true;
  }

  bool fence(int rings) {
    bool affordable = true;
    each_cell_within(fence_ring + rings + 1, [&](Cell cell) {
      const Vec2 offset = center_of(cell) - home_;
      const double beyond = ring_of(offset) - fence_ring;
      // Each ring is thick enough to have no gaps along its diagonals.
      if (rings == 0 || beyond < 0 || beyond > rings + 0.45 || game_.building_at.get(cell, {}))
        return;
      const bool on_road = std::min(std::abs(offset.x), std::abs(offset.y)) < 1;
      const Build build = {on_road ? BuildingKind::gate : BuildingKind::fence, cell};
      if (game_.progress.scrap < price(game_, build.kind)) affordable = false;
      if (check(game_, build).empty()) give_(build);
    });
    return affordable;
  }

  bool upgrade(int wanted) {
    if (game_.progress.upgrades >= wanted) return true;
    return check(game_, Upgrade{}).empty() && give_(Upgrade{}).empty();
  }

  bool recruit(int wanted) {
    if (std::cmp_greater_equal(game_.soldiers.size(), wanted)) return true;
    if (!have(BuildingKind::barracks, 1)) return false;
    for (const auto [entity, building] : game_.buildings) {
      if (building.kind != BuildingKind::barracks || !building.queue.empty()) continue;
      const Train train = {
          entity, game_.soldiers.size() % 3 == 2 ? SoldierKind::grenadier : SoldierKind::rifleman};
      return check(game_, train).empty() && give_(train).empty();
    }
    return true;
  }

  // Removes the soldiers that it sends from `idle`.
  void fetch_crates(std::vector<Entity>& idle) {
    for (const auto crate : game_.crates) {
      const Vec2 at = game_.transforms[crate.first].position;
      bool is_being_fetched = false;
      for (const auto soldier : game_.soldiers) {
        const std::vector<HeldOrder> orders = orders_of(game_, soldier.first);
        is_being_fetched = is_being_fetched || (!orders.empty() && orders.front().goal == at);
      }
      if (is_being_fetched || idle.empty()) continue;
      give_(Move{{idle.back()}, at});
      idle.pop_back();
    }
  }

  const Game& game_;
  const std::function<CommandError(const Command&)>& give_;
  Vec2 home_;
  std::vector<Vec2> fronts_;
};

}  // namespace

void play_scripted(const Game& game, const std::function<CommandError(const Command&)>& give) {
  if (game.progress.now % (2 * second) != second || game.progress.outcome != Outcome::playing)
    return;
  Bot bot(game, give);
  bot.spend();
  bot.command_soldiers();
}

}  // namespace zombeesh
