#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bench/drill/language/drill.hpp"
#include "bench/drill/language/form.hpp"
#include "bench/drill/phrases/vocabulary.hpp"
#include "controller/text/lines.hpp"

namespace gfpulse::drill {

// Makes one drill of its lines. Throws std::invalid_argument for a mistake in the line at hand, and from
// `finish` for one in the drill as a whole.
class DrillBuilder {
 public:
  // A line that is neither a step nor a condition.
  struct Heading {
    std::string_view form;
    void (*apply)(Drill&, const Arguments&);
  };

  static std::span<const Heading> headings();

  DrillBuilder(const std::string& origin, const JobSource& jobs) : drill_{.origin = origin}, jobs_(jobs) {}

  void add(const text::Line& line);  // Neither blank nor a comment.
  Drill finish(std::string_view text);

 private:
  bool read_heading(Words words);
  bool read_step(Statement& statement, Words words);
  void read_condition(Statement& statement, Words words);
  std::vector<std::string> read_job(const std::string& path) const;

  void note_step(Statement& statement);
  void note_lines(const std::vector<std::string>& lines, std::int64_t times);
  void note_typed(std::string_view bytes, std::int64_t times);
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
  std::string typed_code_;  // The end of it, which the next bytes may complete to an M3.
  std::int64_t lines_sent_ = 0;
  std::int64_t bytes_sent_ = 0;
  double seconds_named_ = 0;
  bool expects_darkness_ = false;
  bool shows_light_ = false;
};

}  // namespace gfpulse::drill
