#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "bench/drill/conversation.hpp"
#include "bench/drill/drill.hpp"
#include "bench/drill/form.hpp"
#include "controller/text/lines.hpp"

namespace gfpulse::drill {
namespace {

constexpr std::chrono::seconds default_expect_time{5};

// Throws std::invalid_argument for a mistake in the line at hand.
class DrillBuilder {
 public:
  DrillBuilder(const std::string& origin, const JobSource& jobs) : drill_{.origin = origin}, jobs_(jobs) {}

  void add(const text::Line& line, Words words);
  Drill finish(std::string_view text);

  void set_id(const Arguments& arguments) { drill_.id = checked_name(arguments.text(0)); }
  void add_purpose(const Arguments& arguments) {
    drill_.purpose += (drill_.purpose.empty() ? "" : " ") + arguments.text(0);
  }
  void add_needs(const Arguments& arguments);
  void allow(const Arguments& arguments) {
    const std::array flags{&drill_.allows_errors, &drill_.allows_alarms, &drill_.allows_exit};
    *flags.at(arguments.choice(0).index) = true;
  }
  void set_clock_error(const Arguments& arguments);
  void make_strict(const Arguments& /*arguments*/) { drill_.strict = true; }
  void supervise(const Arguments& /*arguments*/) {
    drill_.machine.supervised = true;
    drill_.needs |= can::model;
  }

 private:
  static std::string checked_name(const std::string& name);
  bool read_step(Statement& statement, Words words);
  void read_condition(Statement& statement, Words words);
  void note_lines(Statement& statement);
  void note_sent(std::string_view text, std::int64_t times);
  void note_time(Duration time, std::int64_t times);
  void note_expectation(Statement& statement);

  Drill drill_;
  const JobSource& jobs_;
  std::vector<const Step*> steps_ = all_steps();
  std::vector<const Condition*> conditions_ = all_conditions();
  std::set<std::string> sections_;
  std::string section_ = "main";
  std::map<std::string, int> case_names_;
  std::int64_t lines_sent_ = 0;
  std::int64_t bytes_sent_ = 0;
  double seconds_named_ = 0;
  bool expects_darkness_ = false;
  bool shows_light_ = false;
};

struct Heading {
  std::string_view form;
  void (DrillBuilder::*apply)(const Arguments&);
};

constexpr auto headings = std::to_array<Heading>({
    {"drill <text>", &DrillBuilder::set_id},
    {"purpose <rest>", &DrillBuilder::add_purpose},
    {"requires <texts>", &DrillBuilder::add_needs},
    {"allow errors|alarms|exit", &DrillBuilder::allow},
    {"strict", &DrillBuilder::make_strict},
    {"clock error <number> ppm", &DrillBuilder::set_clock_error},
    {"supervised", &DrillBuilder::supervise},
});

// Lists the forms that begin like the words, so that a slip is easy to see.
template <class Rows>
std::string forms_like(const Rows& rows, Words words) {
  std::string list;
  for (const auto* row : rows) {
    const std::string_view first = row->form.substr(0, row->form.find(' '));
    const bool is_channel = std::ranges::count(channels, words.front(), &ChannelEntry::name) > 0;
    if (read_form(first == "<event>" ? "" : first, words.first(1)) || (first == "<event>" && is_channel)) {
      list += fmt::format("{}`{}`", list.empty() ? "; try " : " or ", row->form);
    }
  }
  return list;
}

std::string DrillBuilder::checked_name(const std::string& name) {
  if (name.empty() || name.size() > 100 || name.starts_with('.') ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_") != std::string::npos) {
    throw std::invalid_argument("a name is up to 100 small letters, digits, dots, hyphens and underscores");
  }
  return name;
}

void DrillBuilder::add_needs(const Arguments& arguments) {
  for (const std::string& name : arguments.list(0)) {
    drill_.needs |= ability_named(name);
  }
}

void DrillBuilder::set_clock_error(const Arguments& arguments) {
  if (std::abs(arguments.number(0)) > 100'000) {
    throw std::invalid_argument("a clock may be off by 100000 ppm at the most");
  }
  drill_.machine.clock_error_ppm = arguments.count(0);
  drill_.needs |= can::model;
}

void DrillBuilder::add(const text::Line& line, Words words) {
  for (const Heading& heading : headings) {
    if (const auto arguments = read_form(heading.form, words)) {
      (this->*heading.apply)(*arguments);
      return;
    }
    if (heading.form.substr(0, heading.form.find(' ')) == words.front()) {
      throw std::invalid_argument(fmt::format("write this line as `{}`", heading.form));
    }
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
  drill_.needs |= statement.needs & (statement.is_expectation() ? can::model | can::null_sink : ~0U);
  drill_.statements.push_back(std::move(statement));
}

bool DrillBuilder::read_step(Statement& statement, Words words) {
  for (const Step* step : steps_) {
    if (auto arguments = read_form(step->form, words)) {
      statement.step = step;
      statement.needs = step->needs;
      statement.arguments = std::move(*arguments);
      if (words.front() == "section") {
        section_ = checked_name(statement.arguments.text(0));
        if (!sections_.insert(section_).second) {
          throw std::invalid_argument("the drill has a section of this name already");
        }
      }
      note_lines(statement);
      return true;
    }
  }
  return false;
}

// Reads a job file into its step, and notes what the step sends and how long it waits.
void DrillBuilder::note_lines(Statement& statement) {
  const std::string_view form = statement.step->form;
  Arguments& arguments = statement.arguments;
  const std::int64_t times = form.find("<count> times") != std::string_view::npos ? arguments.count(0) : 1;
  if (form.starts_with("send job")) {
    if (!jobs_) {
      throw std::invalid_argument("a drill that is not in a file cannot name a job file");
    }
    const std::string job = jobs_(arguments.text(0));
    std::vector<std::string> lines;
    for (text::Lines reader(job); const auto line = reader.next();) {
      note_sent(line->text, 1);
      lines.emplace_back(line->text);
    }
    arguments.values = {std::move(lines)};
  } else if (form.starts_with("type")) {
    note_sent(arguments.text(arguments.values.size() - 1), times);
  } else if (form.ends_with("<lines>")) {
    for (const std::string& line : arguments.list(arguments.values.size() - 1)) {
      note_sent(line, times);
      note_time(form.find("<time>") != std::string_view::npos ? arguments.time(1) : Duration{}, times);
    }
  } else if (form == "wait <time>") {
    note_time(arguments.time(0), 1);
  }
}

void DrillBuilder::note_sent(std::string_view text, std::int64_t times) {
  lines_sent_ += times;
  bytes_sent_ += std::ssize(text) * times;
  if (lines_sent_ > most_lines_sent || bytes_sent_ > most_bytes_sent) {
    throw std::invalid_argument(
        fmt::format("a drill may send at most {} lines and {} MiB", most_lines_sent, most_bytes_sent >> 20));
  }
  drill_.can_fire |= asks_for_laser(text);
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
  statement.time = expect ? default_expect_time : Conversation::patience;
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

}  // namespace

std::vector<Drill> load_drills(std::string_view text, const std::string& origin, const JobSource& jobs) {
  if (text.size() > most_drill_bytes) {
    throw LoadError(fmt::format("{}: a drill file may hold at most {} MiB", origin, most_drill_bytes >> 20));
  }
  std::vector<Drill> drills;
  std::optional<DrillBuilder> builder;
  text::Line heading{1, ""};
  std::int64_t blamed = 1;
  const char* end_of_drill = nullptr;
  const auto finish = [&] {
    blamed = heading.number;
    drills.push_back(builder->finish({heading.text.data(), end_of_drill}));
  };
  try {
    for (text::Lines lines(text); const auto line = lines.next();) {
      const std::vector<std::string_view> words = words_of(line->text);
      if (words.empty() || words.front().starts_with('#')) {
        continue;
      }
      if (words.front() == "drill") {
        if (builder) {
          finish();
        }
        builder.emplace(origin, jobs);
        heading = *line;
      }
      blamed = line->number;
      if (!builder) {
        break;
      }
      builder->add(*line, words);
      end_of_drill = line->text.end();
    }
    if (!builder) {
      throw std::invalid_argument("a drill begins with `drill <id>`");
    }
    finish();
  } catch (const std::exception& error) {
    throw LoadError(fmt::format("{}, line {}: {}", origin, blamed, error.what()));
  }
  return drills;
}

std::vector<std::string_view> heading_forms() {
  std::vector<std::string_view> forms(headings.size());
  std::ranges::transform(headings, forms.begin(), &Heading::form);
  return forms;
}

}  // namespace gfpulse::drill
