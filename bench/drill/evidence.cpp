#include "bench/drill/evidence.hpp"

#include <fmt/chrono.h>
#include <zlib.h>

#include <ctime>
#include <map>
#include <nlohmann/json.hpp>

#include "checks/report/text.hpp"
#include "checks/report/verdict.hpp"
#include "checks/views/page/page.hpp"
#include "controller/host/posix/files.hpp"
#include "sink/pulse/tally.hpp"

namespace gfpulse::drill {
namespace {

std::string lines_on(const Record& record, Channel channel) {
  std::string text;
  for (const Event& event : record.events) {
    if (event.channel == channel) {
      text.append(event.text).push_back('\n');
    }
  }
  return text;
}

std::string page_of(const checks::Suite& suite, const Life& life) {
  using enum checks::Moment::Kind;
  const std::map<checks::Moment::Kind, std::string> labels{
      {press, "press"},       {unlock, "unlock"},
      {lock, "lock"},         {trouble_reported, "alarm or warning"},
      {underrun, "underrun"}, {stopped, "device stopped"}};
  std::vector<views::Event> events;
  pulse::Tally before;
  for (const checks::Moment& moment : life.timeline.moments) {
    if (const auto label = labels.find(moment.kind); label != labels.end()) {
      before += pulse::tally(life.part(before.ticks + before.power_bytes, moment.offset));
      events.push_back({before.ticks, label->second});
    }
  }
  return views::html_of(suite, views::record_stream(life.setup, life.stream), life.commands.job(), events);
}

}  // namespace

std::string transcript_of(const Record& record) {
  std::string text;
  for (const Event& event : record.events) {
    text += fmt::format("{:9.3f}  {:<10}  {}\n", to_seconds(event.at - record.events.front().at),
                        entry_of(event.channel).name, checks::printable(event.text));
  }
  return text;
}

void keep_evidence(const Drill& drill, const Result& result, const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  posix::replace_file(folder / (drill.id + ".drill"), drill.text + '\n');
  posix::replace_file(folder / "transcript.txt", transcript_of(result.record));
  posix::replace_file(folder / "latch.log", lines_on(result.record, Channel::latch));
  posix::replace_file(folder / "attributes.log", lines_on(result.record, Channel::attribute));
  int number = 0;
  for (const Life& life : result.record.lives) {
    const std::string suffix = ++number > 1 ? fmt::format("-{}", number) : "";
    posix::replace_file(folder / fmt::format("dump{}.bin", suffix),
                        {reinterpret_cast<const char*>(life.stream.data()), life.stream.size()});
    posix::replace_file(folder / fmt::format("job{}.gcode", suffix), life.commands.job());
    posix::replace_file(folder / fmt::format("page{}.html", suffix), page_of(result.suite, life));
  }
}

std::string log_line(const Drill& drill, const Result& result, std::string_view target) {
  const checks::Counts counts = checks::count(result.suite.cases);
  const auto hash = crc32_z(0, reinterpret_cast<const Bytef*>(drill.text.data()), drill.text.size());
  const nlohmann::ordered_json line{{"time", fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)))},
                                    {"drill", drill.id},
                                    {"drill_crc32", fmt::format("{:08x}", hash)},
                                    {"target", checks::printable(target)},
                                    {"controller", checks::printable(result.version)},
                                    {"gfpulse", GFPULSE_VERSION},
                                    {"verdict", name_of(counts.verdict())},
                                    {"passes", counts.passes},
                                    {"failures", counts.failures},
                                    {"errors", counts.errors},
                                    {"skipped", counts.skipped},
                                    {"seconds", result.suite.seconds}};
  return line.dump() + '\n';
}

}  // namespace gfpulse::drill
