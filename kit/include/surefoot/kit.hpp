/// All of the kit that needs no window. Link `surefoot::kit`.
#pragma once

#include <surefoot/kit/bodies.hpp>
#include <surefoot/kit/camera.hpp>
#include <surefoot/kit/components.hpp>
#include <surefoot/kit/entities.hpp>
#include <surefoot/kit/fixed_step.hpp>
#include <surefoot/kit/messages.hpp>
#include <surefoot/kit/placement.hpp>
#include <surefoot/kit/selection.hpp>
