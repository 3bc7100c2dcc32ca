#pragma once

#include <span>
#include <string>
#include <string_view>

#include "checks/result.hpp"
#include "checks/views/recorder.hpp"

namespace gfpulse::views {

// Something that the stream does not show, such as a hold or a write to the latch.
struct Event {
  Ticks tick;  // How many ticks of the stream came before it.
  std::string label;
};

inline constexpr std::size_t most_page_bytes = 4'900'000;

// One HTML file that needs no other and no network. `job` is the G-code that the findings' lines refer to, or
// empty. To stay within most_page_bytes, it shows less of a large job and a coarser picture.
//
// For a stream in memory: html_of(suite, record_stream(setup, stream), job, events).
std::string html_of(const checks::Suite& suite, const Recording& recording, std::string_view job = {},
                    std::span<const Event> events = {});

}  // namespace gfpulse::views
