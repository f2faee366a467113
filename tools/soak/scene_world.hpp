// A world that holds a layout at some size and place, and is spoken to in the layout's units.
#pragma once

#include <vector>

#include <surefoot/world.hpp>

#include "soak/sampling.hpp"
#include "soak/scene_judge.hpp"
#include "soak/scene_script.hpp"

namespace surefoot::app::soak {

/// Bodies and characters are numbered as they are added. A call that the engine should have
/// accepted, and did not, throws `std::runtime_error`.
template <int D>
class SitedWorld {
 public:
  explicit SitedWorld(const Siting<D>& siting) : siting_(siting) {}

  void add_body(const Shape<D>& shape, const Pose<D>& pose);
  void move_body(std::size_t body, const Pose<D>& pose, double dt);

  void add_character(const CharacterDef<D>& def);
  void teleport(std::size_t who, Vec<D> position);
  /// False if it was refused as `blocked`. A change of height alone goes through `set_height`.
  bool change_settings(std::size_t who, const CharacterDef<D>& from, const CharacterDef<D>& to);
  MoveRecord<D> move(std::size_t who, const Action<D>& action, double dt);
  [[nodiscard]] Vec<D> position(std::size_t who) const;

 private:
  Siting<D> siting_;
  World<D> world_;
  std::vector<BodyId> bodies_;
  std::vector<CharacterId> characters_;
};

}  // namespace surefoot::app::soak
