#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "bench/drill/record/record.hpp"
#include "bench/drill/record/trace.hpp"

namespace gfpulse::drill {

// What a condition sees of the record: the latest section, or with `overall` the whole drill. The stream is
// that of the latest process. Asking for a stream that there is not throws Halt.
class Sections {
 public:
  explicit Sections(Record& record) : record_(record) {}

  void begin(const std::string& name);
  void set_overall(bool overall) { overall_ = overall; }

  std::span<Event> events() const;
  pulse::Bytes bytes() const;
  View view();

  pulse::Bytes bytes_of_earlier(const std::string& name) const;

 private:
  struct Section {
    std::string name;
    std::size_t first_event = 0;
    std::size_t life = 0;  // The one that ran when it began, or else the next.
    std::size_t first_byte = 0;
    std::size_t first_stand = 0;
  };

  Section in_view() const;
  Trace& trace();

  Record& record_;
  std::vector<Section> sections_{{"main"}};
  bool overall_ = false;
  Trace trace_;
  const Life* traced_ = nullptr;
};

}  // namespace gfpulse::drill
