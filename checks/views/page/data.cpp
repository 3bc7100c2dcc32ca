#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "checks/report/text.hpp"
#include "checks/views/page/parts.hpp"
#include "controller/text/lines.hpp"

namespace gfpulse::views {
namespace {

using Json = nlohmann::json;

// Long lists hold whole numbers of hundredths of a millimetre, which are short in JSON.
void push_point(Json& list, Xy point) {
  list.push_back(std::llround(point.x * 100));
  list.push_back(std::llround(point.y * 100));
}

Json picture_data(const Picture& picture) {
  const Raster<Tone>& tones = picture.tones;
  return {{"left", tones.corner.x},
          {"top", tones.corner.y},
          {"width", static_cast<double>(tones.width) * tones.cell_mm},
          {"height", static_cast<double>(tones.height) * tones.cell_mm},
          {"fullDose", picture.full_dose_s_mm2},
          {"fullShare", static_cast<double>(full_tone) / darkest_tone}};
}

Json travel_data(const Travel& travel) {
  Json ends = Json::array();
  for (const Travel::Move& move : travel.moves()) {
    push_point(ends, move.from);
    push_point(ends, move.to);
  }
  return {{"ends", std::move(ends)}, {"thinned", travel.thinned()}};
}

Json trace_data(const Trace& trace) {
  Json speed = Json::array();
  Json power = Json::array();
  Json position = Json::array();
  for (const Trace::Sample& sample : trace.samples()) {
    speed.push_back(std::lround(sample.speed_mm_s.least * 10));
    speed.push_back(std::lround(sample.speed_mm_s.most * 10));
    power.push_back(std::lround(sample.power.least * 100));
    power.push_back(std::lround(sample.power.most * 100));
    push_point(position, sample.position);
  }
  Json gaps = Json::array();
  for (const Trace::Gap& gap : trace.gaps()) {
    gaps.push_back({trace.seconds(gap.begin), trace.seconds(gap.end)});
  }
  return {{"seconds", trace.seconds(trace.ticks())},
          {"sampleSeconds", trace.seconds(trace.sample_ticks())},
          {"speed", std::move(speed)},
          {"power", std::move(power)},
          {"position", std::move(position)},
          {"gaps", std::move(gaps)}};
}

Json events_data(std::span<const Event> events, const Trace& trace) {
  Json list = Json::array();
  for (const Event& event : events) {
    list.push_back({{"seconds", trace.seconds(event.tick)}, {"label", checks::excerpt(event.label)}});
  }
  return list;
}

// The lines that are shown, as runs of neighbours.
Json job_data(std::string_view job, std::span<const std::int64_t> cited, const Detail& detail) {
  const std::int64_t opening_lines = 16 * detail.context_lines;
  Json runs = Json::array();
  std::int64_t total = 0;
  std::int64_t last_shown = -1;
  text::Lines lines(job);
  while (const auto line = lines.next()) {
    total = line->number;
    while (!cited.empty() && cited.front() + detail.context_lines < total) {
      cited = cited.subspan(1);
    }
    const bool near_finding = !cited.empty() && cited.front() - detail.context_lines <= total;
    if (job.size() <= detail.job_bytes || total <= opening_lines || near_finding) {
      if (total != last_shown + 1) {
        runs.push_back({{"first", total}, {"lines", Json::array()}});
      }
      runs.back()["lines"].push_back(checks::excerpt(line->text));
      last_shown = total;
    }
  }
  return {{"total", total}, {"runs", std::move(runs)}};
}

}  // namespace

std::string data_of(const Recording& recording, std::string_view job,
                    std::span<const std::int64_t> cited_lines, std::span<const Event> events,
                    const Detail& detail) {
  Json data;
  data["picture"] = picture_data(recording.picture);
  data["travel"] = travel_data(recording.travel);
  data["trace"] = trace_data(recording.trace);
  data["events"] = events_data(events.first(std::min(events.size(), detail.events)), recording.trace);
  data["job"] = job_data(job, cited_lines, detail);

  // A "<" can only be inside a string, where "</script>" or "<!--" would otherwise end the element.
  std::string safe;
  for (const char letter : data.dump()) {
    if (letter == '<') {
      safe += "\\u003c";
    } else {
      safe += letter;
    }
  }
  return safe;
}

}  // namespace gfpulse::views
