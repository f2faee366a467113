// SurefootCrowd2D and SurefootCrowd3D: many agents that are no nodes, shown by one MultiMesh.
#pragma once

#include "crowd/agents.hpp"
#include "crowd/targets.hpp"

namespace surefoot::godot {

template <int D>
class Crowd final : public Member<D> {
 public:
  static constexpr const char* class_name = D == 2 ? "SurefootCrowd2D" : "SurefootCrowd3D";
  using Base = gd::MultiMeshInstance<D>;
  using Id = typename Agents<D>::Id;
  using Indices = Packed<std::int32_t>;  // Empty stands for all agents.

  explicit Crowd(Base instance) : Member<D>(instance), node(instance) {}
  ~Crowd() override { leave(); }

  void notify(std::int64_t what);

  // Returns the first new agent's index, or -1 after an error.
  std::int64_t add_agents(std::span<const Vector<D>> positions);
  void remove_agent(std::int64_t index);
  void clear();
  void teleport(std::int64_t index, Vector<D> position);
  void knock_back(std::int64_t index, Vector<D> velocity);

  void set_wanted_velocity(std::int64_t index, Vector<D> velocity);
  void set_wanted_velocities(const Packed<Vector<D>>& velocities);
  void send_to(Vector<D> goal, const Indices& indices, double reach, bool queues);
  void follow(const Variant& target, const Indices& indices, double reach);
  void stop(const Indices& indices);

  // Moves every crowd of the world.
  void step(double dt);

  std::span<const Vec<D>> positions() const { return state_.positions; }
  std::span<const Vec<D>> velocities() const { return state_.velocities; }
  // Each logs an error if the answer is no.
  bool has_agent(std::int64_t index) const;
  // Also brings the world up to date, and returns it.
  Space<D>* ready_space();

  const Base node;
  CrowdSettings<D> settings;
  bool auto_step = true, face_forward = true;
  Vec<D> mesh_offset;
  std::uint32_t threads = 1;

 private:
  // Each list has an element for each agent, but `ids` is empty while they are not in a world.
  struct State {
    std::vector<Id> ids;
    std::vector<Vec<D>> positions, velocities, wanted, headings;
    Targets<D> targets;
    Order<D> standing_order;  // For new agents, if it has a target.
    bool navigates = true, has_stepped = false;

    void forget_bodies() {
      ids.clear();
      targets = {};
      standing_order = {};
      has_stepped = false;
    }
  };

  void refresh() override;
  std::vector<BodyId> bodies() const override;
  std::int64_t agent_index(BodyId body) const override;
  std::any save() const override { return state_; }
  void restore(const std::any& saved) override;

  void leave();
  Agents<D> agents() const { return {space_->world, state_.navigates}; }
  bool add_bodies();
  void resize(std::size_t count);
  std::optional<std::vector<Id>> chosen(const Indices& indices);
  void begin_step();
  void read_step(double dt);
  void show() const;
  Executor executor();

  std::shared_ptr<Space<D>> space_;
  bool has_joined_ = false;
  State state_;
  std::unique_ptr<ThreadPool> pool_;
};

template <int D>
void register_crowd();

}  // namespace surefoot::godot
