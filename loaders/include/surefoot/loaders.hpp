/// Every level loader. Link `surefoot::loaders`.
#pragma once

#include <surefoot/bake_files.hpp>
#include <surefoot/level2.hpp>
#include <surefoot/level3.hpp>
#include <surefoot/load_error.hpp>
