#include "bench/cli/render.hpp"

#include <unistd.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "bench/cli/outputs.hpp"
#include "checks/report/text.hpp"
#include "checks/report/verdict.hpp"

namespace gfpulse::cli {

int render(const RenderOptions& options) {
  if (options.files.dump == "-" && isatty(STDOUT_FILENO) != 0) {
    throw std::runtime_error("pulse bytes are not written to a terminal; name a file or use a pipe");
  }
  require_apart({options.files.job, options.machine.conf}, {options.files.dump});
  const Machine machine = load_machine(options.machine);
  const Rendering rendering =
      render_job(options.files, machine, load_job(options.files.job), [](pulse::Bytes /*bytes*/) {});
  std::vector<std::string> faults = describe(rendering.refused);
  if (rendering.cut_short) {
    faults.push_back(describe(*rendering.cut_short));
  }
  std::ranges::for_each(faults, complain);
  return static_cast<int>(faults.empty() ? checks::Verdict::pass : checks::Verdict::fail);
}

}  // namespace gfpulse::cli
