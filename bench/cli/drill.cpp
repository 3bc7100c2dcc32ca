#include "bench/cli/drill.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <mutex>
#include <set>
#include <thread>

#include "bench/cli/inputs.hpp"
#include "bench/cli/outputs.hpp"
#include "bench/cli/progress.hpp"
#include "bench/drill/evidence.hpp"
#include "bench/drill/loader.hpp"
#include "bench/drill/parallel.hpp"
#include "checks/report/text.hpp"
#include "checks/report/verdict.hpp"
#include "controller/host/posix/files.hpp"

namespace gfpulse::cli {
namespace {

using drill::Drill;

// A drill on the wall clock mostly sleeps.
constexpr unsigned spawned_drills_per_core = 6;

// A folder stands for its *.drill files.
std::vector<std::string> drill_files_in(const std::vector<std::string>& names) {
  std::vector<std::string> files;
  for (const std::string& name : names) {
    if (std::error_code unknown; !std::filesystem::is_directory(name, unknown)) {
      files.push_back(name);
      continue;
    }
    std::set<std::filesystem::path> found;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(name)) {
      if (entry.path().extension() == ".drill") {
        found.insert(entry.path());
      }
    }
    files.insert(files.end(), found.begin(), found.end());
  }
  return files;
}

std::vector<Drill> load_drill_files(const std::vector<std::string>& files) {
  std::vector<Drill> drills;
  for (const std::string& file : files) {
    const std::filesystem::path folder = std::filesystem::path(file).parent_path();
    const auto job_beside = [&](const std::string& job) { return load_job(folder / job); };
    std::ranges::move(drill::load_drills(load_drill_file(file), file, job_beside),
                      std::back_inserter(drills));
  }
  return drills;
}

std::vector<Drill> chosen_drills(const DrillOptions& options) {
  std::vector<Drill> drills =
      options.files.empty() ? drill::built_in_drills() : load_drill_files(drill_files_in(options.files));
  std::set<std::string_view> ids;
  for (const Drill& each : drills) {
    if (!ids.insert(each.id).second) {
      throw std::runtime_error(fmt::format("{}: another drill has the id {} already", each.origin, each.id));
    }
  }
  const auto fits = [](const std::string& pattern, const Drill& each) {
    return drill::matches('^' + pattern + '$', each.id);
  };
  for (const std::string& pattern : options.patterns) {
    if (std::ranges::none_of(drills, [&](const Drill& each) { return fits(pattern, each); })) {
      throw std::runtime_error(fmt::format("no drill's id fits {} (see gfpulse drill --list)", pattern));
    }
  }
  std::erase_if(drills, [&](const Drill& each) {
    return !options.patterns.empty() &&
           std::ranges::none_of(options.patterns,
                                [&](const std::string& pattern) { return fits(pattern, each); });
  });
  if (drills.empty()) {
    throw std::runtime_error("there is no drill to run");
  }
  return drills;
}

void prompt_operator(std::string_view instruction) {
  fmt::print(stderr, ">>> {}, then press Enter. ", instruction);
  for (int key = 0; key != '\n';) {
    if (key = std::getchar(); key == EOF) {
      throw drill::Halt("precondition", "no operator answers on standard input");
    }
  }
}

drill::TargetKind target_of(const DrillOptions& options) {
  if (options.connect.empty()) {
    return options.spawn.empty() ? drill::virtual_target() : drill::spawn_target(options.spawn);
  }
  const std::size_t colon = options.connect.rfind(':');
  if (colon == std::string::npos || colon == 0 || colon + 1 == options.connect.size()) {
    throw std::runtime_error(fmt::format("--connect takes HOST:PORT, not {}", options.connect));
  }
  std::string host = options.connect.substr(0, colon);
  std::erase_if(host, [](char c) { return c == '[' || c == ']'; });
  return drill::connect_target(
      {.host = host,
       .port = options.connect.substr(colon + 1),
       .dump = options.dump,
       .tell_operator =
           [](std::string_view line) { fmt::print(stderr, ">>> {}\n", checks::printable(line)); },
       .ask_operator = prompt_operator});
}

// Nothing is sent to a machine unless all that was asked for may run there.
void refuse_fire(const std::vector<Drill>& drills, drill::Abilities abilities) {
  for (const Drill& each : drills) {
    if (each.can_fire && (each.needs & ~abilities) == 0) {
      throw std::runtime_error(fmt::format(
          "{} can fire the laser: choose other drills with --only, or give --allow-fire", each.id));
    }
  }
}

std::size_t threads_for(const DrillOptions& options) {
  if (!options.connect.empty() || options.jobs > 0) {
    return std::max<std::size_t>(options.jobs, 1);
  }
  return std::size_t{std::max(std::thread::hardware_concurrency(), 1U)} *
         (options.spawn.empty() ? 1 : spawned_drills_per_core);
}

// Where a result goes, besides the report.
class Archive {
 public:
  explicit Archive(const DrillOptions& options)
      : options_(options),
        folder_(options.keep, "gfpulse-failed"),
        log_(options.log.empty() ? posix::Descriptor()
                                 : posix::open_file(options.log, O_WRONLY | O_CREAT | O_APPEND)) {}

  void add(const Drill& each, drill::Result& result) {
    const checks::Counts counts = checks::count(result.suite.cases);
    if (!result.record.events.empty() && (counts.failures + counts.errors > 0 || !options_.keep.empty())) {
      const std::filesystem::path path = folder_.path() / each.id;
      drill::keep_evidence(each, result, path);
      result.suite.notes.push_back(
          fmt::format("From {}. Its files are kept in {}", each.origin, path.string()));
    }
    if (log_) {
      const std::string target = options_.spawn + options_.connect;
      posix::write_all(log_.get(), drill::log_line(each, result, target.empty() ? "virtual time" : target),
                       options_.log);
    }
  }

 private:
  const DrillOptions& options_;
  KeptFolder folder_;
  posix::Descriptor log_;
};

std::vector<checks::Suite> drilled(const DrillOptions& options) {
  const std::vector<Drill> drills = chosen_drills(options);
  drill::TargetKind target = target_of(options);
  for (const std::string& name : options.without) {
    target.abilities &= ~drill::ability_named(name);
  }
  if (!options.connect.empty() && !options.allow_fire) {
    refuse_fire(drills, target.abilities);
  }

  const drill::RunOptions run_options{.config = load_machine({.conf = options.conf}).configuration,
                                      .asks_version = !options.log.empty()};
  std::vector<checks::Suite> suites(drills.size());
  Archive archive(options);
  Progress progress("drilling");
  std::mutex mutex;
  double done = 0;
  drill::for_each_index(drills.size(), threads_for(options), [&](std::size_t index) {
    drill::Result result = drill::run_drill(drills[index], target, run_options);
    const std::scoped_lock lock(mutex);
    archive.add(drills[index], result);
    suites[index] = std::move(result.suite);
    if (++done; progress.due() && options.connect.empty()) {
      progress.show(done / static_cast<double>(drills.size()), drills[index].id);
    }
  });
  return suites;
}

}  // namespace

int run_drills(const DrillOptions& options) {
  if (options.list) {
    for (const Drill& each : chosen_drills(options)) {
      print(fmt::format("{}\n    {}\n", each.id, checks::printable(each.purpose)));
    }
    return 0;
  }
  std::vector<std::string> inputs = drill_files_in(options.files);
  inputs.insert(inputs.end(), {options.conf, options.spawn, options.dump});
  require_apart(inputs, {options.log, options.reports.json, options.reports.junit});
  return publish_suites("drill", options.reports, [&] { return drilled(options); });
}

}  // namespace gfpulse::cli
