#include "soak/scene_walk.hpp"

#include <ostream>

#include "soak/scene_text.hpp"
#include "soak/scene_world.hpp"

namespace surefoot::app::soak {
namespace {

constexpr int max_placing_tries = 200;
// Mean times in seconds: between changes of settings, between teleports, and until a character that
// is crushed is teleported, as a game would respawn it.
constexpr double change_interval = 0.5;
constexpr double teleport_interval = 12;
constexpr double respawn_interval = 0.4;

template <int D>
class SceneWalk {
 public:
  SceneWalk(const WalkSetup<D>& setup, Random& random)
      : setup_(setup),
        layout_(setup.layout),
        random_(random),
        geometry_(layout_),
        judge_(geometry_),
        world_(setup.placement) {
    for (std::size_t i = 0; i < layout_.props.size(); ++i) {
      world_.add_body(layout_.props[i].shape, geometry_.pose(i));
    }
    const bool several = setup.kind == SceneKind::characters || setup.kind == SceneKind::mixed;
    const auto count =
        static_cast<std::size_t>(several ? random.whole(2, max_scene_characters) : 1);
    while (players_.size() < count) add_player(several);
  }

  WalkOutcome play() {
    while (!is_over()) play_tick();
    return outcome_;
  }

 private:
  struct Player {
    /// `def.position` is kept up to date.
    CharacterDef<D> def;
    Script<D> script;
    bool crushed = false;
  };

  template <class... Parts>
  void trace(const Parts&... parts) const {
    *setup_.trace << text_of("tick ", tick_, ' ', parts..., '\n');
  }

  [[nodiscard]] bool is_over() const {
    return outcome_.verdict || outcome_.moves >= moves_per_scene;
  }

  void note(std::size_t who, Verdict verdict) {
    if (!verdict || outcome_.verdict) return;
    verdict->detail = text_of("tick ", tick_, ", character ", who, ": ", verdict->detail);
    outcome_.verdict = std::move(verdict);
  }

  bool happens_every(double seconds) { return random_.between(0, seconds) < setup_.tick; }

  // A point to head for: a character, a moving body or any body, since faults arise near them.
  Vec<D> random_target() {
    if (!players_.empty() && setup_.kind == SceneKind::characters && !one_in(random_, 3)) {
      return judge_.middle(random_.next() % players_.size());
    }
    const auto pieces = geometry_.moving_pieces().empty() || one_in(random_, 4)
                            ? geometry_.static_pieces()
                            : geometry_.moving_pieces();
    const Box<D>& bounds = pieces[random_.next() % pieces.size()].bounds;
    return (bounds.min + bounds.max) / 2;
  }

  // Gives `def` a position that has room: over a target, on the floor, at a wall or anywhere.
  bool find_place(std::size_t who, CharacterDef<D>& def) {
    const Volume<D> volume(def);
    // An inexact volume leaves out a box's corners, so the search uses a wider character.
    CharacterDef<D> probe = def;
    if constexpr (D == 3) probe.radius += volume.uncertainty();
    const Vec<D> half = (layout_.room.max - layout_.room.min) / 2;
    for (int tries = 0; tries < max_placing_tries; ++tries) {
      Vec<D> feet = layout_.room.min + half + random_point(random_, half);
      if (!one_in(random_, 3)) {
        feet = random_target();
        feet += default_up<D> * random_.between(0, 3);
      } else if (one_in(random_, 2)) {
        feet.y = 0;
        if (one_in(random_, 3)) feet.x = layout_.room.max.x - volume.radius();
      }
      probe.position = standing_at(def, feet);
      if (!judge_.has_room(who, probe)) continue;
      def.position = probe.position;
      judge_.place(who, def);
      if (setup_.trace) trace("character ", who, " placed: ", describe(def));
      return true;
    }
    return false;
  }

  void add_player(bool several) {
    CharacterDef<D> def = random_settings(layout_, random_);
    def.keep_platform_velocity = !one_in(random_, 6);
    if (several && one_in(random_, 8)) def.mask = ~character_layer;
    if (!find_place(players_.size(), def)) return;
    world_.add_character(def);
    players_.push_back({def, Script<D>(random_.next())});
  }

  void respawn_if_due(std::size_t who) {
    Player& player = players_[who];
    const Vec<D> middle = judge_.middle(who);
    // `drop_through` or a turned `up` can let a character out of a room with one-sided faces.
    const bool due = !intersect<D>({middle, middle}, layout_.room) ||
                     happens_every(player.crushed ? respawn_interval : teleport_interval);
    if (due && find_place(who, player.def)) world_.teleport(who, player.def.position);
  }

  void change_settings(std::size_t who) {
    Player& player = players_[who];
    CharacterDef<D> def = random_change(player.def, random_);
    const bool changed = world_.change_settings(who, player.def, def);
    def.position = world_.position(who);
    if (setup_.trace)
      trace("character ", who, changed ? " changed: " : " refused: ", describe(def));
    note(who, changed ? judge_.changed(who, def) : judge_.refused(who, def));
    if (!changed) return;
    player.def = def;
    ++outcome_.changes;
    judge_carried(who);
  }

  void move_bodies() {
    geometry_.advance(setup_.tick);
    for (std::size_t i = 0; i < layout_.props.size(); ++i) {
      const Prop<D>& prop = layout_.props[i];
      if (prop.motion || prop.synced) world_.move_body(i, geometry_.pose(i), setup_.tick);
      if (prop.motion && setup_.trace) trace("body ", i, ' ', describe(geometry_.pose(i)));
    }
  }

  void move(std::size_t who, bool ends_tick) {
    Player& player = players_[who];
    const double dt = setup_.tick / setup_.moves_per_tick;
    const Action<D> action =
        player.script.next(player.def, random_target() - judge_.middle(who), dt);
    MoveRecord<D> record = world_.move(who, action, dt);
    record.moves_per_tick = setup_.moves_per_tick;
    record.ends_tick = ends_tick;
    CharacterMove<D>& moved = record.outcome;
    player.def.position = moved.position;
    player.crushed = moved.crushed || moved.stuck;
    if (setup_.tamper) setup_.tamper(moved);
    if (setup_.trace) trace("character ", who, ' ', describe(action, moved));

    outcome_.count(moved);
    if (record.on_character) {
      ++outcome_.stacked;
    } else if (moved.grounded && layout_.props.at(moved.ground.body.index).motion) {
      ++outcome_.riding;
    }
    note(who, judge_.moved(who, record));
    judge_carried(who);
  }

  void judge_carried(std::size_t carrier) {
    for (std::size_t who = 0; who < players_.size(); ++who) {
      if (who == carrier) continue;
      const Vec<D> position = world_.position(who);
      // Ignore the rounding error of converting to and from the world's coordinates.
      if (distance(position, players_[who].def.position) < 1e-6) continue;
      players_[who].def.position = position;
      if (setup_.trace) trace("character ", who, " carried by ", carrier, " to ", position);
      note(who, judge_.carried(who, position, carrier));
    }
  }

  void play_tick() {
    ++tick_;
    const bool changes = setup_.kind == SceneKind::settings || setup_.kind == SceneKind::mixed;
    for (std::size_t who = 0; who < players_.size() && !is_over(); ++who) {
      respawn_if_due(who);
      if (changes && happens_every(change_interval)) change_settings(who);
    }
    if (!is_over()) move_bodies();
    for (int i = 1; i <= setup_.moves_per_tick; ++i) {
      for (std::size_t who = 0; who < players_.size(); ++who) {
        if (is_over()) return;
        move(who, i == setup_.moves_per_tick);
      }
    }
    if (outcome_.verdict) return;
    outcome_.verdict = judge_.ended_tick();
    if (outcome_.verdict) outcome_.verdict->detail.insert(0, text_of("tick ", tick_, ": "));
  }

  const WalkSetup<D>& setup_;
  const Layout<D>& layout_;
  Random& random_;
  Geometry<D> geometry_;
  SceneJudge<D> judge_;
  ScaledWorld<D> world_;
  std::vector<Player> players_;
  std::uint64_t tick_ = 0;
  WalkOutcome outcome_;
};

}  // namespace

template <int D>
WalkOutcome play_walk(const WalkSetup<D>& setup, Random& random) {
  return SceneWalk<D>(setup, random).play();
}

template WalkOutcome play_walk(const WalkSetup<2>&, Random&);
template WalkOutcome play_walk(const WalkSetup<3>&, Random&);

}  // namespace surefoot::app::soak
