#include "bench/drill/builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "bench/drill/language/gcode_text.hpp"
#include "controller/gcode/dialect.hpp"

namespace gfpulse::drill {
namespace {

constexpr std::int64_t most_lines_sent = 2'000'000;
constexpr std::int64_t most_bytes_sent = std::int64_t{64} << 20;
constexpr std::chrono::hours most_time_named{24};  // By the steps and every `within` and `for` together.

std::string checked_name(const std::string& name) {
  if (name.empty() || name.size() > 100 || name.starts_with('.') ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_") != std::string::npos) {
    throw std::invalid_argument("a name is up to 100 small letters, digits, dots, hyphens and underscores");
  }
  return name;
}

void set_id(Drill& drill, const Arguments& arguments) { drill.id = checked_name(arguments.text(0)); }

void add_purpose(Drill& drill, const Arguments& arguments) {
  drill.purpose += (drill.purpose.empty() ? "" : " ") + arguments.text(0);
}

void add_needs(Drill& drill, const Arguments& arguments) {
  for (const std::string& name : arguments.list(0)) {
    drill.needs |= ability_named(name);
  }
}

void allow(Drill& drill, const Arguments& arguments) {
  const std::array flags{&drill.allows_errors, &drill.allows_alarms, &drill.allows_exit};
  *flags.at(arguments.choice(0).index) = true;
}

void make_strict(Drill& drill, const Arguments& /*arguments*/) { drill.strict = true; }

void set_clock_error(Drill& drill, const Arguments& arguments) {
  if (std::abs(arguments.number(0)) > 100'000) {
    throw std::invalid_argument("a clock may be off by 100000 ppm at the most");
  }
  drill.machine.clock_error_ppm = arguments.count(0);
  drill.needs |= can::model;
}

void supervise(Drill& drill, const Arguments& /*arguments*/) {
  drill.machine.supervised = true;
  drill.needs |= can::model;
}

constexpr auto heading_table = std::to_array<DrillBuilder::Heading>({
    {"drill <text>", set_id},
    {"purpose <rest>", add_purpose},
    {"requires <texts>", add_needs},
    {"allow errors|alarms|exit", allow},
    {"strict", make_strict},
    {"clock error <number> ppm", set_clock_error},
    {"supervised", supervise},
});

std::string_view first_part_of(std::string_view form) { return form.substr(0, form.find(' ')); }

// Lists the forms that begin like the words, so that a slip is easy to see.
template <class Rows>
std::string forms_like(const Rows& rows, Words words) {
  const bool is_channel = std::ranges::count(channels, words.front(), &ChannelEntry::name) > 0;
  std::string list;
  for (const auto* row : rows) {
    const std::string_view first = first_part_of(row->form);
    if (first == "<event>" ? is_channel : read_form(first, words.first(1)).has_value()) {
      list += fmt::format("{}`{}`", list.empty() ? "; try " : " or ", row->form);
    }
  }
  return list;
}

}  // namespace

std::span<const DrillBuilder::Heading> DrillBuilder::headings() { return heading_table; }

void DrillBuilder::add(const text::Line& line) {
  const std::vector<std::string_view> words = words_of(line.text);
  if (read_heading(words)) {
    return;
  }
  Statement statement{.line = line.number, .text = {words.front().begin(), words.back().end()}};
  if (!read_step(statement, words)) {
    if (words.front() != "wait" && words.front() != "expect") {
      throw std::invalid_argument(fmt::format("{:?} is not a step", words.front().substr(0, 40)) +
                                  forms_like(steps_, words));
    }
    read_condition(statement, words);
  }
  for (const Arguments::Value& value : statement.arguments.values) {
    if (const auto* event = std::get_if<EventPattern>(&value)) {
      statement.needs |= entry_of(event->channel).needs;
    }
  }
  // The sink is chosen for the whole drill, so an expectation cannot ask for one on its own.
  drill_.needs |=
      statement.is_expectation() ? statement.needs & (can::model | can::null_sink) : statement.needs;
  drill_.statements.push_back(std::move(statement));
}

bool DrillBuilder::read_heading(Words words) {
  const auto* heading = std::ranges::find(heading_table, words.front(),
                                          [](const Heading& each) { return first_part_of(each.form); });
  if (heading == heading_table.end()) {
    return false;
  }
  const auto arguments = read_form(heading->form, words);
  if (!arguments) {
    throw std::invalid_argument(fmt::format("write this line as `{}`", heading->form));
  }
  heading->apply(drill_, *arguments);
  return true;
}

bool DrillBuilder::read_step(Statement& statement, Words words) {
  for (const Step* step : steps_) {
    if (auto arguments = read_form(step->form, words)) {
      statement.step = step;
      statement.needs = step->needs;
      statement.arguments = std::move(*arguments);
      note_step(statement);
      return true;
    }
  }
  return false;
}

std::vector<std::string> DrillBuilder::read_job(const std::string& path) const {
  if (!jobs_) {
    throw std::invalid_argument("a drill that is not in a file cannot name a job file");
  }
  const std::string job = jobs_(path);
  std::vector<std::string> lines;
  // One line too many is enough to have the drill refused.
  for (text::Lines reader(job); std::ssize(lines) <= most_lines_sent;) {
    const auto line = reader.next();
    if (!line) {
      break;
    }
    lines.emplace_back(line->text);
  }
  return lines;
}

// Notes what the step sends and how long it waits. The lines of a job file take the place of its name.
void DrillBuilder::note_step(Statement& statement) {
  const std::string_view form = statement.step->form;
  Arguments& arguments = statement.arguments;
  const std::int64_t times = form.find("<count> times") != std::string_view::npos ? arguments.count(0) : 1;
  if (form.starts_with("section")) {
    section_ = checked_name(arguments.text(0));
    if (!sections_.insert(section_).second) {
      throw std::invalid_argument("the drill has a section of this name already");
    }
  } else if (form.starts_with("send job")) {
    arguments.values.front() = read_job(arguments.text(0));
    note_lines(arguments.list(0), 1);
  } else if (form.starts_with("type")) {
    note_typed(arguments.text(arguments.values.size() - 1), times);
  } else if (form.ends_with("<lines>")) {
    const std::vector<std::string>& lines = arguments.list(arguments.values.size() - 1);
    note_lines(lines, times);
    if (form.find("every <time>") != std::string_view::npos) {
      note_time(arguments.time(1), times * std::ssize(lines));
    }
  } else if (form == "wait <time>") {
    note_time(arguments.time(0), 1);
  }
}

void DrillBuilder::note_lines(const std::vector<std::string>& lines, std::int64_t times) {
  for (const std::string& line : lines) {
    note_sent(line, times);
  }
  if (times > 0 && !lines.empty()) {
    drill_.can_fire |= asks_for_laser(std::exchange(typed_code_, {}) + code_of(lines.front()));
  }
}

void DrillBuilder::note_typed(std::string_view bytes, std::int64_t times) {
  note_sent(bytes, times);
  // A third copy makes no word that two do not.
  for (std::int64_t copy = 0; copy < std::min<std::int64_t>(times, 2); ++copy) {
    typed_code_ += code_of(bytes);
  }
  drill_.can_fire |= asks_for_laser(typed_code_);
  typed_code_.erase(0,
                    typed_code_.size() - std::min<std::size_t>(typed_code_.size(), gcode::max_line_length));
}

void DrillBuilder::note_sent(std::string_view text, std::int64_t times) {
  lines_sent_ += times;
  bytes_sent_ += std::ssize(text) * times;
  if (lines_sent_ > most_lines_sent || bytes_sent_ > most_bytes_sent) {
    throw std::invalid_argument(
        fmt::format("a drill may send at most {} lines and {} MiB", most_lines_sent, most_bytes_sent >> 20));
  }
  // A backspace or a DEL can turn another word into an M3.
  drill_.can_fire |= asks_for_laser(text) || text.find_first_of("\b\x7F") != std::string_view::npos;
}

void DrillBuilder::note_time(Duration time, std::int64_t times) {
  seconds_named_ += to_seconds(time) * static_cast<double>(times);
  if (seconds_named_ > to_seconds(most_time_named)) {
    throw std::invalid_argument(
        fmt::format("a drill may wait at most {} hours in all", most_time_named.count()));
  }
}

void DrillBuilder::read_condition(Statement& statement, Words words) {
  const bool expect = words.front() == "expect";
  statement.time = expect ? default_expect_time : default_wait_time;
  words = words.subspan(1);
  if (const auto limit = read_form("within|for <time>", words.last(std::min<std::size_t>(2, words.size())))) {
    statement.throughout = limit->chose(0, "for");
    statement.time = limit->time(1);
    note_time(statement.time, 1);
    words = words.first(words.size() - 2);
  }
  statement.overall = !words.empty() && words.back() == "overall";
  words = words.first(words.size() - (statement.overall ? 1 : 0));
  if (words.empty()) {
    throw std::invalid_argument("the condition is missing");
  }
  for (const Condition* condition : conditions_) {
    if (auto arguments = read_form(condition->form, words)) {
      if (statement.throughout && condition->kind == Condition::Kind::taking) {
        throw std::invalid_argument("an event happens once, so it cannot hold `for` a time");
      }
      statement.condition = condition;
      statement.needs = condition->needs;
      statement.arguments = std::move(*arguments);
      if (expect) {
        note_expectation(statement);
      }
      return;
    }
  }
  throw std::invalid_argument("this is not a condition" + forms_like(conditions_, words));
}

void DrillBuilder::note_expectation(Statement& statement) {
  using enum Condition::Kind;
  const auto* range =
      statement.arguments.values.empty() ? nullptr : std::get_if<Range>(&statement.arguments.values.back());
  const bool counts = statement.condition->form.starts_with("count") || statement.condition->kind == dose;
  if (counts && range != nullptr && range->low <= 0 && range->high == Range::unbounded) {
    throw std::invalid_argument("every count is in this range, so it asserts nothing");
  }
  Condition::Kind kind = statement.condition->kind;
  if (kind == dose && range != nullptr) {
    kind = range->contains(0) ? darkness : light;
  }
  expects_darkness_ |= kind == darkness;
  shows_light_ |= kind == light;

  statement.section = section_;
  statement.case_name = statement.text.substr(statement.text.find_first_not_of(" \t", sizeof "expect" - 1));
  if (const int repeat = ++case_names_[section_ + ' ' + statement.case_name]; repeat > 1) {
    statement.case_name += fmt::format(" ({})", repeat);
  }
}

Drill DrillBuilder::finish(std::string_view text) {
  const auto needs_both = [this](Abilities both) { return (drill_.needs & both) == both; };
  if (drill_.purpose.empty()) {
    throw std::invalid_argument("the drill has no `purpose`");
  }
  if (case_names_.empty()) {
    throw std::invalid_argument("the drill has no `expect`, so it proves nothing");
  }
  if (expects_darkness_ && !shows_light_) {
    throw std::invalid_argument("the drill expects darkness, so it must also expect some cut to be lit");
  }
  if (needs_both(can::model | can::null_sink) || needs_both(can::virtual_time | can::wall_clock) ||
      needs_both(can::model | can::wall_clock)) {
    throw std::invalid_argument("no target has all that the drill requires");
  }
  drill_.text = text;
  return std::move(drill_);
}

}  // namespace gfpulse::drill
