/// \file
/// Surefoot for C99, and for any language that can call C. Link `surefoot::c`.
///
/// Names begin with `sft2_` in 2D, `sft3_` in 3D, and `sft_` where both share them. Each call does
/// what its namesake in C++ does, with the same units, limits and results.
#pragma once

#include <surefoot/c/agents.h>
#include <surefoot/c/characters.h>
#include <surefoot/c/crowd.h>
#include <surefoot/c/levels.h>
#include <surefoot/c/nav_mesh.h>
#include <surefoot/c/orders.h>
#include <surefoot/c/queries.h>
#include <surefoot/c/snapshots.h>
