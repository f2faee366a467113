// Jolt's side of the walking rows. This header is free of Jolt's own.
#pragma once

#include <memory>

#include "workloads/walk.hpp"

namespace surefoot::bench {

/// A `CharacterVirtual` for each start of the plan, moved by `ExtendedUpdate`. Characters that
/// block each other have inner bodies.
std::unique_ptr<app::Walkers> make_jolt_walkers(const app::Level& level, const app::WalkPlan& plan,
                                                std::span<const Prop> props = {});

}  // namespace surefoot::bench
