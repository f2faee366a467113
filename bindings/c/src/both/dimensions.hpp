// The files of this folder are compiled twice. `SFT(name)` is `sft2_name` or `sft3_name`.
#pragma once

#include "handles.hpp"

#define SFT_JOIN(dimensions, name) sft##dimensions##_##name
#define SFT_NAME(dimensions, name) SFT_JOIN(dimensions, name)
#define SFT(name) SFT_NAME(SFT_DIMENSIONS, name)

using namespace surefoot;
using namespace surefoot::capi;

constexpr int dims = SFT_DIMENSIONS;

using CWorld = SFT(world);
using CShape = SFT(shape);
using CVec = SFT(vec);
using CPose = SFT(pose);
