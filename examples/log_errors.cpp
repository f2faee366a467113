#include <cmath>
#include <cstdio>

#include <surefoot/surefoot.hpp>

int main() {
  int errors = 0;
  surefoot::set_log_callback([&errors](const surefoot::Error& error) {
    std::printf("[physics] %s\n", error.message);
    ++errors;
  });

  surefoot::World3 world;
  const surefoot::CharacterId hero = *world.add_character({});
  // Prints "[physics] velocity must be finite and within 1e12", though the result is ignored.
  world.move(hero, {.velocity = {NAN, 0, 0}}, 1.0 / 60);

  surefoot::set_log_callback(&surefoot::log_to_stderr);  // The default again.
  return errors == 1 ? 0 : 1;
}
