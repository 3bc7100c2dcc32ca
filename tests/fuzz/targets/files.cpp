// The readers of whole files.
#include <algorithm>
#include <cmath>

#include "bench/drill/loader.hpp"
#include "checks/dump/factory_header.hpp"
#include "checks/judge.hpp"
#include "controller/config/config.hpp"
#include "controller/safety/verdict.hpp"
#include "controller/settings/store.hpp"
#include "controller/text/characters.hpp"
#include "controller/text/text.hpp"
#include "targets/machine.hpp"
#include "targets/targets.hpp"

namespace gfpulse::fuzz {
namespace {

// With a byte-order mark and CRLF.
std::string as_windows_saves(std::string_view text) {
  std::string saved(text::byte_order_mark);
  for (const std::string_view line : text::lines_of(text)) {
    saved.append(line).append("\r\n");
  }
  return saved;
}

std::vector<drill::Drill> drills_in(std::string_view text) {
  return drill::load_drills(text, "fuzz", [](const std::string& /*path*/) { return "G0 X1\n"; });
}

void require_sound(const drill::Drill& loaded) {
  require(!loaded.id.empty() && !loaded.purpose.empty(), "a drill has a name and a purpose");
  require(std::ranges::any_of(loaded.statements, &drill::Statement::is_expectation),
          "a drill expects something");
  for (const drill::Statement& statement : loaded.statements) {
    require((statement.step == nullptr) != (statement.condition == nullptr),
            "a line is a step or a condition");
    require(statement.time >= Duration{}, "no time is negative");
  }
  const std::vector<drill::Drill> again = drills_in(as_windows_saves(loaded.text));
  require(again.size() == 1 && again.front().needs == loaded.needs &&
              std::ranges::equal(again.front().statements, loaded.statements, {}, &drill::Statement::text,
                                 &drill::Statement::text),
          "a drill's own text loads as that drill, however it is saved");
}

void require_sound(const config::LaserKeys& laser) {
  require(laser.floor_percent() >= 0 && laser.floor_percent() <= 100, "the floor is a percentage");
  require(laser.pulse_min_ticks >= 1 && laser.pulse_min_ticks <= laser.pulse_ticks,
          "a pulse fits its period");
  const auto falls = [](const auto& one, const auto& next) {
    return one.density_percent >= next.density_percent || one.light_percent >= next.light_percent;
  };
  require(std::ranges::adjacent_find(laser.curve.knots, falls) == laser.curve.knots.end(), "the curve rises");
}

struct Stored {
  settings::Settings values{config::Mechanics{}.microsteps, config::Mechanics{}.tick_rate};
  settings::LoadedStore loaded;

  explicit Stored(std::string_view text)
      : loaded(settings::load_store({{controller::File::store, std::string(text)}}, values)) {}

  std::string saved() const { return settings::save_store(values, loaded.offsets); }
};

}  // namespace

void try_drill(std::string_view input) {
  std::vector<drill::Drill> drills;
  try {
    drills = drills_in(input);
  } catch (const drill::LoadError& error) {
    const std::string_view message = error.what();
    require(message.starts_with("fuzz, line "), "a refusal names its line");
    const std::string_view reason = message.substr(message.find(": ") + 2);
    require(reason.substr(0, reason.find_first_of(" \"")).find("::") == std::string_view::npos,
            "a refusal is in our words, and no exception of the library");
  }
  for (const drill::Drill& loaded : drills) {
    require_sound(loaded);
  }
}

void try_config(std::string_view input) {
  const config::ParsedConfig parsed = config::parse_config(input);
  require_sound(parsed.config.laser);
  const auto lines = std::ssize(text::lines_of(input));
  for (const config::Complaint& complaint : parsed.complaints) {
    require(complaint.line >= 1 && complaint.line <= lines, "a complaint names a line of the file");
    require(complaint.text.find_first_of("\r\n\x1B") == std::string::npos, "a complaint is one line of text");
  }
  const config::ParsedConfig again = config::parse_config(as_windows_saves(input));
  require(std::ranges::equal(parsed.complaints, again.complaints, {}, &config::Complaint::text,
                             &config::Complaint::text),
          "it does not matter how the file is saved");

  if (parsed.complaints.empty()) {
    Machine machine(input);
    machine.simulator.send("M4 S300\nG1 X1 F3000\n");
    machine.simulator.run_for(std::chrono::milliseconds(50));
    machine.require_dark_after_reset();
  }
}

void try_store(std::string_view input) {
  const Stored first(input);
  require(!first.loaded.damaged || !first.loaded.warnings.empty(), "damage is reported");
  require(first.values.power_scale().min_s < first.values.power_scale().max_s, "the power scale rises");
  for (const std::string& block : first.values.startup_blocks()) {
    require(!says_laser_on(block), "no startup line turns the laser on");
  }
  const Stored second(first.saved());
  require(second.loaded.warnings.empty(), "what was saved loads without a warning");
  require(second.saved() == first.saved() && second.loaded.offsets == first.loaded.offsets,
          "what was saved loads as it was");
}

void try_puls(std::string_view input) {
  const std::vector<pulse::Byte> file(input.begin(), input.end());
  pulse::Bytes stream = file;
  checks::Setup setup;
  if (checks::is_factory_file(stream)) {
    try {
      const checks::FactoryHeader header = checks::parse_factory_header(stream);
      require(header.bytes > 0 && header.bytes <= std::ssize(file), "the header lies within the file");
      stream = stream.subspan(static_cast<std::size_t>(header.bytes));
      setup = {.mechanics = {.microsteps = header.microsteps, .tick_rate = header.tick_rate},
               .factory = true};
    } catch (const std::invalid_argument&) {
      return;
    }
  }
  const checks::Judgement whole = checks::judge_stream(setup, stream);
  require(whole.figures.bytes == std::ssize(stream), "every byte is judged");

  checks::Judge judge(setup);
  judge.feed(stream.first(stream.size() / 3));
  judge.feed(stream.subspan(stream.size() / 3));
  const checks::Judgement split = judge.finish();
  require(
      split.figures == whole.figures &&
          std::ranges::equal(split.cases, whole.cases, {}, &checks::Case::message, &checks::Case::message),
      "it does not matter where the stream is split");
}

void try_verdict(std::string_view input) {
  constexpr Instant now(std::chrono::seconds(100));
  if (const auto verdict = safety::parse_verdict(input, now)) {
    require(verdict->stamp <= now && now - verdict->stamp <= safety::verdict_lifetime, "a verdict is fresh");
    require(!verdict->fire_ok || input.find("true") != std::string_view::npos, "only `true` allows fire");
    require(verdict->hold || input.find("false") != std::string_view::npos, "only `false` ends a hold");
    require(!safety::parse_verdict(input.substr(0, input.find('}')), now), "a torn file is no verdict");
  }
}

}  // namespace gfpulse::fuzz
