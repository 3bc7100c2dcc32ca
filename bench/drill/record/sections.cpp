#include "bench/drill/record/sections.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "bench/drill/language/halt.hpp"

namespace gfpulse::drill {

void Sections::begin(const std::string& name) {
  Section section{name, record_.events.size(), record_.lives.size()};
  if (record_.running()) {
    section.life -= 1;
    section.first_byte = record_.lives.back().stream.size();
    section.first_stand = trace().cut();
  }
  sections_.push_back(section);
}

std::span<Event> Sections::events() const {
  return std::span(record_.events).subspan(overall_ ? 0 : sections_.back().first_event);
}

pulse::Bytes Sections::bytes() const {
  return pulse::Bytes(record_.lives.back().stream).subspan(in_view().first_byte);
}

View Sections::view() {
  return {record_.lives.back().setup, trace().stands().subspan(in_view().first_stand)};
}

pulse::Bytes Sections::bytes_of_earlier(const std::string& name) const {
  const auto section = std::ranges::find(sections_, name, &Section::name);
  if (sections_.end() - section < 2 || section->life >= record_.lives.size()) {
    throw Halt("precondition", fmt::format("no earlier section `{}` has a stream", name));
  }
  const pulse::Bytes stream = record_.lives[section->life].stream;
  const Section& next = *(section + 1);
  return stream.first(next.life == section->life ? next.first_byte : stream.size())
      .subspan(section->first_byte);
}

Sections::Section Sections::in_view() const {
  const Section& section = sections_.back();
  const std::size_t lives = record_.lives.size();
  if (section.life >= lives && !overall_) {
    throw Halt("precondition", "no controller has run in this section");
  }
  return overall_ || section.life + 1 < lives ? Section{} : section;
}

Trace& Sections::trace() {
  const Life& life = record_.lives.back();
  if (std::exchange(traced_, &life) != &life) {
    trace_ = {};
  }
  trace_.catch_up(life.stream);
  return trace_;
}

}  // namespace gfpulse::drill
