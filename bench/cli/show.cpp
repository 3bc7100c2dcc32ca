#include "bench/cli/show.hpp"

#include <fcntl.h>

#include <cmath>
#include <stdexcept>

#include "bench/cli/outputs.hpp"
#include "bench/cli/progress.hpp"
#include "checks/dump/dump_reader.hpp"
#include "controller/host/posix/files.hpp"

namespace gfpulse::cli {
namespace {

views::Window window_of(const ShowOptions& options, TickRate rate) {
  const auto tick_at = [&](double seconds) {
    return std::llround(seconds * static_cast<double>(rate.hertz));
  };
  views::Window window = options.window;
  window.from_tick = tick_at(options.from_s);
  if (options.to_s) {
    window.to_tick = tick_at(*options.to_s);
  }
  return window;
}

// The file is not touched until there is something to put in it.
std::int64_t write_vcd_file(const std::string& path, checks::DumpReader& dump, const checks::Setup& setup,
                            const views::Window& window) {
  std::optional<posix::Descriptor> file;
  Progress progress("writing");
  return views::write_vcd([&] { return dump.next(); }, setup, window,
                          [&](std::string_view text) {
                            if (!file) {
                              file = posix::open_file(path, O_WRONLY | O_CREAT | O_TRUNC);
                            }
                            posix::write_all(file->get(), text, path);
                            if (progress.due()) {
                              progress.show(dump.fraction_read(), path);
                            }
                          });
}

}  // namespace

int show(const ShowOptions& options) {
  require_apart({options.dump, options.machine.conf}, {options.vcd});
  const Machine machine = load_machine(options.machine);
  checks::DumpReader dump(options.dump);
  const checks::Setup setup = dump.adapt(machine.setup);
  const views::Window window = window_of(options, setup.mechanics.tick_rate);

  const auto write = options.vcd.empty() ? views::write_listing : views::write_vcd;
  const std::int64_t bytes_shown = options.vcd.empty() || options.vcd == "-"
                                       ? write([&] { return dump.next(); }, setup, window, print)
                                       : write_vcd_file(options.vcd, dump, setup, window);
  if (bytes_shown == 0) {
    throw std::runtime_error("the dump has no pulse bytes in the range to show");
  }
  return 0;
}

}  // namespace gfpulse::cli
