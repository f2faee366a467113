// Plays the scenes in several ways, and holds each against the recorded hashes.
//
//   same_bits RECORDED                 each instruction set, thread count and float mode once
//   same_bits RECORDED --crossed       each instruction set with each thread count
//   same_bits RECORDED --record        writes the hashes of this build
//   same_bits RECORDED --store FOLDER  writes each scene's world as it is half way
//   same_bits RECORDED --resume FOLDER plays on from the worlds that another build stored
#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "same_bits/float_modes.hpp"
#include "same_bits/scenes.hpp"

namespace surefoot::same_bits {
namespace {

constexpr unsigned thread_counts[] = {1, 2, 7};

struct Way {
  Simd set = simd();
  unsigned threads = 1;
  FloatMode mode = float_modes[0];
};

std::string read_all(const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "rb");
  expect(file != nullptr, ("cannot read " + path).c_str());
  std::string bytes;
  char block[4096];
  while (const std::size_t size = std::fread(block, 1, sizeof block, file))
    bytes.append(block, size);
  std::fclose(file);
  return bytes;
}

void write_all(const std::string& path, const std::string& bytes) {
  std::FILE* file = std::fopen((path + ".new").c_str(), "wb");
  const bool written =
      file != nullptr && std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
      std::fclose(file) == 0 && std::rename((path + ".new").c_str(), path.c_str()) == 0;
  expect(written, ("cannot write " + path).c_str());
}

// Keeps a hash for each half of a scene, so that a resumed one has its own to meet.
class Halves final : public Director {
 public:
  Halves(std::string store_in, std::string resume_from)
      : store_in_(std::move(store_in)), resume_from_(std::move(resume_from)) {}

  void direct(World<2>& world, int ticks, const Callback<void(int)>& step) override {
    play_halves(world, ticks, step);
  }
  void direct(World<3>& world, int ticks, const Callback<void(int)>& step) override {
    play_halves(world, ticks, step);
  }

  std::uint64_t first_half = 0;

 private:
  template <int D>
  static std::string stored(const World<D>& world) {
    std::string bytes(world.store({}), 0);
    world.store(std::as_writable_bytes(std::span(bytes.data(), bytes.size())));
    return bytes;
  }

  template <int D>
  void play_halves(World<D>& world, int ticks, const Callback<void(int)>& step) {
    if (resume_from_.empty()) {
      for (int tick = 0; tick < ticks / 2; ++tick) step(tick);
    } else {
      const std::string bytes = read_all(resume_from_);
      must(world.load(std::as_bytes(std::span(bytes.data(), bytes.size()))));
    }
    if (!store_in_.empty()) write_all(store_in_, stored(world));
    first_half = std::exchange(record, {}).hash();
    for (int tick = ticks / 2; tick < ticks; ++tick) step(tick);
    for (const char byte : stored(world)) record(static_cast<unsigned char>(byte));
  }

  std::string store_in_, resume_from_;
};

// A game's job system, whose threads are all in the game's float mode. Where there are no threads,
// it takes the jobs backward.
Executor games_executor(const ThreadPool& pool, std::uint32_t mode) {
  return [&pool, mode](std::size_t count, const Job& job) {
    const Job in_mode = [&job, mode](std::size_t i) {
      const std::uint32_t before = thread_mode();
      set_thread_mode(mode);
      job(i);
      expect(thread_mode() == mode, "a job has changed its thread's float mode");
      set_thread_mode(before);
    };
    if (const Executor threads = pool) return threads(count, in_mode);
    while (count > 0) in_mode(--count);
  };
}

std::string hex(std::uint64_t hash) {
  char digits[17];
  std::snprintf(digits, sizeof digits, "%016" PRIx64, hash);
  return digits;
}

// A line for each scene: the hashes of its halves, and its name. The last is the hash of all.
std::vector<std::string> play(const Way& way, const std::string& store_in = "",
                              const std::string& resume_from = "") {
  must(set_simd(way.set));
  const ThreadPool pool(way.threads);
  std::vector<std::string> lines;
  Record all;
  set_thread_mode(way.mode.bits);
  for (const NamedScene& scene : all_scenes) {
    const auto file_in = [&](const std::string& folder) {
      return folder.empty() ? folder : folder + "/" + scene.name + ".snapshot";
    };
    Halves director(file_in(store_in), file_in(resume_from));
    if (way.threads > 1) director.executor = games_executor(pool, way.mode.bits);
    scene.play(director);
    expect(thread_mode() == way.mode.bits, "a call has changed its thread's float mode");
    lines.push_back(hex(director.first_half) + " " + hex(director.record.hash()) + " " +
                    scene.name);
    all(director.first_half, director.record.hash());
  }
  lines.push_back(hex(all.hash()));
  return lines;
}

bool agrees(const Way& way, const std::string& recorded, const std::string& resume_from = "") {
  std::vector<std::string> lines = play(way, "", resume_from);
  const std::string outcome = resume_from.empty() ? lines.back() : "resumed";
  if (!resume_from.empty()) {
    lines.pop_back();
    for (std::string& line : lines) line.erase(0, line.find(' '));
  }
  std::erase_if(lines,
                [&](const std::string& line) { return recorded.find(line) != std::string::npos; });
  std::printf("%-7s %-16s  %-6s  threads: %u  %s\n", lines.empty() ? "same" : "DIFFERS",
              outcome.c_str(), simd_name(way.set), ThreadPool(way.threads).threads(),
              way.mode.name);
  for (const std::string& line : lines) std::printf("  not recorded: %s\n", line.c_str());
  std::fflush(stdout);
  return lines.empty();
}

// From the widest set, and with every set, thread count and mode among them.
std::vector<Way> ways_to_play(bool crossed) {
  std::vector<Simd> sets;
  for (const Simd set : all_simd) {
    if (set_simd(set)) sets.insert(sets.begin(), set);
  }
  const std::size_t count = crossed ? std::max(3 * sets.size(), std::size(float_modes)) : 3;
  std::vector<Way> ways(count);
  for (std::size_t i = 0; i < count; ++i) {
    ways[i] = {sets[(i + i / 3) % sets.size()], thread_counts[i % 3],
               float_modes[i % std::size(float_modes)]};
  }
  return ways;
}

int run(const std::vector<std::string>& words) {
  const auto is = [&](std::string_view option, std::size_t count) {
    return words.size() == count && words[1] == option;
  };
  if (is("--record", 2)) {
    std::string text;
    for (const std::string& line : play({})) text += line + "\n";
    write_all(words[0], text);
    return 0;
  }
  if (is("--store", 3)) {
    play({}, words[2]);
    return 0;
  }
  if (is("--resume", 3)) return agrees({}, read_all(words[0]), words[2]) ? 0 : 1;
  if (words.size() != 1 && !is("--crossed", 2)) {
    std::puts(
        "usage: same_bits RECORDED [--crossed | --record | --store FOLDER | --resume FOLDER]");
    return 2;
  }
  const std::string recorded = read_all(words[0]);
  int differences = 0;
  for (const Way& way : ways_to_play(words.size() == 2))
    differences += agrees(way, recorded) ? 0 : 1;
  return differences == 0 ? 0 : 1;
}

}  // namespace
}  // namespace surefoot::same_bits

int main(int argc, char** argv) { return surefoot::same_bits::run({argv + 1, argv + argc}); }
