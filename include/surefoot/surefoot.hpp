/// The whole core: deterministic collision detection, a character controller, crowds and
/// pathfinding. Level files are read by a separate library, <surefoot/loaders.hpp>.
#pragma once

#include <surefoot/baked.hpp>
#include <surefoot/collide.hpp>
#include <surefoot/crowd.hpp>
#include <surefoot/debug_draw.hpp>
#include <surefoot/file_format.hpp>
#include <surefoot/flow_field.hpp>
#include <surefoot/log.hpp>
#include <surefoot/mesh_buffers.hpp>
#include <surefoot/nav_mesh.hpp>
#include <surefoot/orders.hpp>
#include <surefoot/packed_state.hpp>
#include <surefoot/tile_grid.hpp>
#include <surefoot/world2.hpp>
#include <surefoot/world3.hpp>
