// libFuzzer on the target that GFFUZZ_TARGET names. It writes that target's seeds and dictionary to the
// current folder. With no target, it lists them. It runs until the soft limit on its CPU time.
#include <fmt/format.h>
#include <fmt/os.h>

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <filesystem>

#include "targets/targets.hpp"

namespace gfpulse::fuzz {
namespace {

const Target& chosen_target() {
  const char* const name = std::getenv("GFFUZZ_TARGET");
  for (const Target& target : all_targets) {
    if (name != nullptr && target.name == name) {
      return target;
    }
  }
  for (const Target& target : all_targets) {
    fmt::print("{}\n", target.name);
  }
  std::exit(name == nullptr ? 0 : 2);
}

void write_seeds_and_dictionary(const Target& target) {
  const Texts seeds = target.seeds();
  std::filesystem::create_directory("corpus");
  for (std::size_t index = 0; index < seeds.size(); ++index) {
    fmt::output_file(fmt::format("corpus/seed-{}", index)).print("{}", seeds[index]);
  }
  auto dictionary = fmt::output_file("dictionary");
  for (const std::string& word : dictionary_of(seeds)) {
    const std::vector<unsigned char> bytes(word.begin(), word.end());
    dictionary.print("\"\\x{:02x}\"\n", fmt::join(bytes, "\\x"));
  }
}

}  // namespace
}  // namespace gfpulse::fuzz

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  // libFuzzer limits wall time only, which says little on a busy machine. On SIGUSR1 it ends in good order.
  std::signal(SIGXCPU, [](int /*signal*/) { std::raise(SIGUSR1); });
  gfpulse::fuzz::write_seeds_and_dictionary(gfpulse::fuzz::chosen_target());
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const gfpulse::fuzz::Target& target = gfpulse::fuzz::chosen_target();
  target.try_input({data, size});
  return 0;
}
