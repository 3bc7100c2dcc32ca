// The command line of gfpulse, and the only file that sees CLI11. A command is a struct of options and a
// function that takes it and returns the exit status; here its flags are bound to that struct.

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <exception>
#include <memory>

#include "bench/cli/check.hpp"
#include "bench/cli/drill.hpp"
#include "bench/cli/explore.hpp"
#include "bench/cli/outputs.hpp"
#include "bench/cli/render.hpp"
#include "bench/cli/rules.hpp"
#include "bench/cli/run.hpp"
#include "bench/cli/show.hpp"
#include "checks/report/verdict.hpp"

namespace gfpulse::cli {
namespace {

constexpr int no_result = static_cast<int>(checks::Verdict::no_result);

template <class Options>
struct Command {
  CLI::App& flags;
  Options& options;
};

// A shell variable that is not set must not turn `--spawn "$BIN"` into no --spawn, nor make a file's name of
// the flag in `--dump $FILE --strict`: either could pass what should fail.
std::string missing_value(const std::string& text) {
  if (text.empty()) {
    return "the value is empty";
  }
  return text.starts_with("--") ? "a value is missing before " + text : "";
}

class Program {
 public:
  Program() {
    app_.require_subcommand(0, 1);
    app_.footer(
        "Exit status: 0 PASS; 1 FAIL; 2 NORESULT, for an error, bad usage, or nothing to evaluate.\n"
        "gfpulse COMMAND --help lists a command's options.");
    app_.set_version_flag("--version", "gfpulse " GFPULSE_VERSION);
  }

  template <class Options>
  Command<Options> add(const std::string& name, const std::string& purpose, int (*execute)(const Options&)) {
    const auto options = std::make_shared<Options>();
    CLI::App& flags = *app_.add_subcommand(name, purpose);
    flags.footer("");
    flags.callback([this, options, execute] { status_ = execute(*options); });
    return {flags, *options};
  }

  int run(int argc, char** argv) {
    for (CLI::App* command : app_.get_subcommands({})) {
      for (CLI::Option* option : command->get_options()) {
        if (option->get_expected_min() > 0) {
          option->check(missing_value);
        }
      }
    }
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      return app_.exit(request);
    } catch (const CLI::ParseError& error) {
      complain(explained(error));
      return no_result;
    }
    if (app_.get_subcommands().empty()) {
      std::fputs(app_.help().c_str(), stderr);
    }
    return status_;
  }

 private:
  std::string explained(const CLI::ParseError& error) const {
    if (const std::vector<std::string> strays = app_.remaining(); !strays.empty()) {
      std::vector<std::string> names;
      for (const CLI::App* command : app_.get_subcommands({})) {
        names.push_back(command->get_name());
      }
      return fmt::format("{} is not a command; there are {} (see gfpulse --help)", strays.front(),
                         fmt::join(names, ", "));
    }
    const std::vector<CLI::App*> chosen = app_.get_subcommands();
    return fmt::format("{} (see gfpulse {}--help)", error.what(),
                       chosen.empty() ? "" : chosen.front()->get_name() + " ");
  }

  CLI::App app_{"Runs laser jobs through a Glowforge controller in virtual time, and judges pulse streams.",
                "gfpulse"};
  int status_ = no_result;
};

void add_conf_flag(CLI::App& flags, std::string& path) {
  flags
      .add_option("--conf", path,
                  "The machine's forgefirm.conf; by default 32 microsteps and the density model")
      ->type_name("FILE");
}

void add_report_flags(CLI::App& flags, ReportOptions& options) {
  const std::string group = "Reports";
  flags.add_option("--json", options.json, "Write the results as JSON; - is standard output")
      ->type_name("FILE")
      ->group(group);
  flags.add_option("--junit", options.junit, "Write the results as JUnit XML; - is standard output")
      ->type_name("FILE")
      ->group(group);
  flags.add_flag("--tap", options.tap, "Print TAP in place of the usual output")->group(group);
}

// Unlike CLI::Range, this refuses NaN.
CLI::Validator number_within(double least, double most) {
  return {[=](const std::string& text) {
            double value = 0;
            const bool within = CLI::detail::lexical_cast(text, value) && value >= least && value <= most;
            return within ? "" : fmt::format("{} is not a number from {} to {}", text, least, most);
          },
          ""};
}

// Always decimal: CLI11 would take 010 for 8.
CLI::Validator whole_number_within(std::int64_t least, std::int64_t most) {
  return {[=](std::string& text) {
            std::int64_t value = 0;
            const char* const end = text.data() + text.size();
            const auto [stop, error] = std::from_chars(text.data(), end, value);
            if (error != std::errc{} || stop != end || value < least || value > most) {
              return fmt::format("{} is not a whole number from {} to {}", text, least, most);
            }
            text = std::to_string(value);
            return std::string();
          },
          ""};
}

std::string names_a_file(const std::string& text) {
  return text == "-" ? "needs a file, not standard output" : "";
}

CLI::Option& add_jobs_flag(CLI::App& flags, std::size_t& jobs, const std::string& purpose) {
  return *flags.add_option("-j,--jobs", jobs, purpose)
              ->type_name("N")
              ->transform(whole_number_within(1, 256));
}

void add_picture_flags(CLI::App& flags, PictureOptions& options) {
  const auto add = [&](const char* name, std::string& path, const char* purpose) {
    flags.add_option(name, path, purpose)->type_name("FILE")->group("Reports")->check(names_a_file);
  };
  add("--html", options.html, "Write one page with the verdicts, the burn, and speed and power over time");
  add("--png", options.png, "Write the picture of the burn");
}

void add_machine_flags(CLI::App& flags, MachineOptions& options) {
  add_conf_flag(flags, options.conf);
  flags
      .add_option_function<std::vector<double>>(
          "--start",
          [&options](const std::vector<double>& values) {
            options.start_mm = {values.at(0), values.at(1)};
          },
          "Where the head stands at first, in mm from the back-left corner; 0,0 by default")
      ->type_size(2)
      ->expected(1)
      ->allow_extra_args(false)
      ->type_name("X,Y")
      ->delimiter(',')
      ->check(number_within(0, 10000));
}

void add_judge_flags(CLI::App& flags, JudgeOptions& options) {
  add_machine_flags(flags, options.machine);
  flags.add_flag("--strict", options.strict, "Fail on a warning about the job");
  add_report_flags(flags, options.reports);
  add_picture_flags(flags, options.pictures);
}

void add_dump_argument(CLI::App& flags, std::string& path) {
  flags.add_option("DUMP", path, "Raw pulse bytes or a .puls file, plain or gzip; - is standard input")
      ->type_name("")
      ->required();
}

CLI::Option& add_job_files(CLI::App& flags, JobFiles& files) {
  flags.add_option("JOB", files.job, "A G-code file; - is standard input")->type_name("")->required();
  return *flags.add_option("--dump", files.dump, "Write the pulse stream, as gzip if the name ends in .gz")
              ->type_name("FILE");
}

void add_run(Program& program) {
  const auto [flags, options] = program.add("run", "Run a job in virtual time and judge its stream", run);
  add_job_files(flags, options.files);
  add_judge_flags(flags, options.judging);
}

void add_render(Program& program) {
  const auto [flags, options] =
      program.add("render", "Write a job's pulse stream without judging it", render);
  CLI::Option& dump = add_job_files(flags, options.files);
  dump.required()->description(dump.get_description() + "; - is standard output");
  add_machine_flags(flags, options.machine);
}

void add_check(Program& program) {
  const auto [flags, options] = program.add("check", "Judge a pulse stream, alone or against its job", check);
  add_dump_argument(flags, options.dump);
  CLI::Option* const job =
      flags.add_option("--job", options.job, "The G-code that the stream should cut")->type_name("FILE");
  flags
      .add_option("--lowest-feed", options.lowest_feed_mm_min,
                  "The slowest cut to allow for, in mm/min; a job gives its own")
      ->type_name("FEED")
      ->capture_default_str()
      ->check(number_within(1, 12000))
      ->excludes(job);
  add_judge_flags(flags, options.judging);
}

void add_show(Program& program) {
  const auto [flags, options] =
      program.add("show", "List a stream's moves, lit spans, power changes and gaps", show);
  add_dump_argument(flags, options.dump);
  add_machine_flags(flags, options.machine);
  const CLI::Validator in_stream = number_within(0, 1e13);
  const CLI::Validator offset = whole_number_within(0, 10'000'000'000'000);
  flags.add_option("--from", options.from_s, "Begin at this time")->type_name("SECONDS")->check(in_stream);
  flags.add_option("--to", options.to_s, "End at this time")->type_name("SECONDS")->check(in_stream);
  flags.add_option("--from-offset", options.window.from_offset, "Begin at this pulse byte")
      ->type_name("N")
      ->transform(offset);
  flags.add_option("--to-offset", options.window.to_offset, "End before this pulse byte")
      ->type_name("N")
      ->transform(offset);
  flags
      .add_option("--vcd", options.vcd,
                  "Write the signals for GTKWave or PulseView instead; - is standard output")
      ->type_name("FILE");
}

void add_drill(Program& program) {
  const auto [flags, options] =
      program.add("drill", "Run drills: the built-in ones, in virtual time, by default", run_drills);
  flags
      .add_option("FILE", options.files,
                  "Drill files, or folders of *.drill files, in place of the built-in drills")
      ->type_name("");
  flags
      .add_option("--only", options.patterns,
                  "Run the drills whose whole id fits; * stands for any text, as in 'lid.*'")
      ->type_name("PATTERN")
      ->allow_extra_args(false);
  flags.add_flag("--list", options.list, "List the drills with their purposes, and run none");
  add_conf_flag(flags, options.conf);
  CLI::Option* const spawn =
      flags.add_option("--spawn", options.spawn, "Start this controller for each drill, on the wall clock")
          ->type_name("BIN");
  CLI::Option* const connect =
      flags.add_option("--connect", options.connect, "Drill a running controller or a real machine")
          ->type_name("HOST:PORT")
          ->excludes(spawn);
  flags.add_option("--dump", options.dump, "The file to which that controller writes its stream")
      ->type_name("FILE")
      ->needs(connect);
  flags.add_flag("--allow-fire", options.allow_fire, "Run drills that can fire the laser there")
      ->needs(connect);
  flags.add_option("--without", options.without, "Skip what needs this ability, which the controller lacks")
      ->type_name("ABILITY")
      ->check(CLI::IsMember({"latch-log", "dose-keys", "port", "switches", "cooling"}))
      ->allow_extra_args(false);
  add_jobs_flag(flags, options.jobs, "How many drills to run at a time").excludes(connect);
  flags.add_option("--keep", options.keep, "Keep the files of every drill here, not just of those that fail")
      ->type_name("FOLDER");
  flags.add_option("--log", options.log, "Append one JSON line for each drill")
      ->type_name("FILE")
      ->check(names_a_file);
  flags.add_flag("-v,--verbose", options.reports.every_case, "List the cases that passed too");
  add_report_flags(flags, options.reports);
}

void add_explore(Program& program) {
  const auto [flags, options] =
      program.add("explore", "Search random scenarios for a broken rule", run_exploration);
  flags.add_option("--seed", options.seed, "The first scenario's seed")
      ->type_name("N")
      ->capture_default_str()
      ->transform(whole_number_within(0, 1'000'000'000'000'000));
  flags.add_option("--count", options.count, "How many scenarios to run, with seeds from that one up")
      ->type_name("N")
      ->capture_default_str()
      ->transform(whole_number_within(1, 1'000'000'000));
  flags.add_flag("--print", options.print, "Print the scenarios as drills, and run none");
  add_jobs_flag(flags, options.jobs, "How many to run at a time; by default one for each core");
  flags
      .add_option("--keep", options.keep, "Write the drills of the failures here, not in a temporary folder")
      ->type_name("FOLDER");
  add_report_flags(flags, options.reports);
}

void add_rules(Program& program) {
  const auto [flags, options] = program.add("rules", "List the rules with their reasons", list_rules);
  flags.add_flag("--markdown", options.markdown, "Print them as a Markdown table");
}

}  // namespace
}  // namespace gfpulse::cli

int main(int argc, char** argv) {
  using namespace gfpulse::cli;
  try {
    Program program;
    add_run(program);
    add_render(program);
    add_check(program);
    add_drill(program);
    add_explore(program);
    add_show(program);
    add_rules(program);
    return program.run(argc, argv);
  } catch (const std::exception& error) {
    complain(error.what());
    return no_result;
  }
}
