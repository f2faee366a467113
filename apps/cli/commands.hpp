// The commands of `surefoot`, each in a file of its own.
#pragma once

#include <memory>

#include "common/arguments.hpp"

namespace surefoot::app {

std::unique_ptr<Command> walk_command();
std::unique_ptr<Command> horde_command();
std::unique_ptr<Command> path_command();
std::unique_ptr<Command> info_command();
std::unique_ptr<Command> bake_command();
std::unique_ptr<Command> run_command();
std::unique_ptr<Command> audit_command();
std::unique_ptr<Command> soak_command();
std::unique_ptr<Command> traffic_command();

}  // namespace surefoot::app
