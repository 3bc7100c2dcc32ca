#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "sink/board/descriptor.hpp"
#include "sink/sink.hpp"

namespace gfpulse::sink {

// The attributes as files. Safe from any thread.
class AttributeTree {
 public:
  AttributeTree(std::string root, std::string led_root);

  // Opens the attribute for good: for one that is read on every pass, or must work when no descriptor is
  // left. Call it before the tree is shared between threads.
  void keep_open(Attribute attribute, int flags);

  Error write(Attribute attribute, std::int64_t value) const;
  [[nodiscard]] Reading<std::string> read(Attribute attribute) const;

 private:
  [[nodiscard]] std::string file_of(Attribute attribute) const;

  template <class Call>
  Error with_file(Attribute attribute, int flags, Call call) const;

  std::string root_;
  std::string led_root_;
  std::array<Descriptor, attribute_count> kept_;
};

}  // namespace gfpulse::sink
