// The core's world for one of Godot's worlds. It is made when a Surefoot node first enters that
// world, and lasts while anything uses it.
#pragma once

#include <any>

#include <surefoot/world2.hpp>
#include <surefoot/world3.hpp>

#include "mirror/mirror.hpp"
#include "space/exceptions.hpp"
#include "space/footprint.hpp"

namespace surefoot::godot {

template <int D>
using FullWorld = std::conditional_t<D == 2, World2, World3>;

// A node that adds its own bodies to a space: a character or a crowd. Their user data is its ID.
template <int D>
class Member {
 public:
  explicit Member(Handle node) : id(node.id()) {}
  Member(const Member&) = delete;
  Member& operator=(const Member&) = delete;
  virtual ~Member() = default;

  // Takes over what the game has changed in the node.
  virtual void refresh() = 0;
  // Where its next move may take it.
  virtual std::optional<Box<D>> reach() const { return std::nullopt; }
  virtual std::vector<BodyId> bodies() const = 0;
  // Takes it out of all layers, or puts it back.
  virtual void set_solid(bool /*is_solid*/) {}
  // A crowd's number for one of its bodies.
  virtual std::int64_t agent_index(BodyId /*body*/) const { return -1; }

  virtual std::any save() const = 0;
  // Follows a restore of the world. `saved` is empty if the member came later, and has no bodies.
  virtual void restore(const std::any& saved) = 0;

  const ObjectId id;
  std::uint64_t last_tick = 0;  // In which it last moved.
  Footprint next;               // Of the member that then moved after it.
};

template <int D>
struct SavedSpace {
  struct SavedMember {
    ObjectId id;
    std::vector<BodyId> bodies;
    std::any state;
  };

  Snapshot<D> world;
  typename Mirror<D>::Nodes nodes;
  std::vector<SavedMember> members;
  std::uint64_t tick = 0;
};

// The `delta` of the callback that is running, as Godot's own `move_and_slide` takes it.
double current_delta(gd::Node node);

template <int D>
class Space {
 public:
  // The node must be in a World2D or a World3D.
  static std::shared_ptr<Space> of(gd::Node node);
  explicit Space(gd::Node node);

  void join(Member<D>& member);
  // Also removes its bodies.
  void leave(Member<D>& member);
  Member<D>* find_member(ObjectId id) const;
  const std::vector<Member<D>*>& members() const { return order_; }

  // Each brings the world up to date. A tick begins with the first move of a frame, and again
  // whenever that same member moves, so that a game can run several ticks in one frame.
  void prepare_move(Member<D>& mover, double dt);
  void prepare_query();
  void update_everything();

  // Games move their characters in the same order in each tick, so the next one can be fetched
  // while this one moves.
  void prefetch_next(Member<D>& mover, const Footprint& own) {
    mover.next.prefetch();
    if (Member<D>* last = std::exchange(last_mover_, &mover)) last->next = own;
  }

  // Makes a node block nothing, or block again.
  void set_solid(ObjectId node, bool is_solid);

  void save(SavedSpace<D>& saved);
  void restore(const SavedSpace<D>& saved);

  std::uint64_t tick() const { return tick_; }

  FullWorld<D> world;
  Mirror<D> mirror;
  Exceptions exceptions;
  // The last physics frame in which the crowds stepped by themselves.
  std::int64_t crowd_frame = -1;

 private:
  bool begins_frame();
  void add_newcomers();
  void update(bool refreshes_all_members);

  std::unordered_map<ObjectId, Member<D>*> members_;
  std::vector<Member<D>*> order_;
  std::vector<ObjectId> newcomers_;
  Member<D>* last_mover_ = nullptr;
  std::int64_t frame_ = -1;
  std::uint64_t tick_ = 0;
  ObjectId leader_ = 0;  // The member whose moves begin ticks.
  double dt_;
};

}  // namespace surefoot::godot
