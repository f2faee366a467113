/// Every level loader. Link `surefoot::loaders`.
#pragma once

#include <surefoot/level2.hpp>
#include <surefoot/level3.hpp>
#include <surefoot/load_error.hpp>
