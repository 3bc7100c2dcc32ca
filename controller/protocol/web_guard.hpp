#pragma once

#include <cstdint>
#include <string>

namespace gfpulse::protocol {

// Tells a web client from a sender by the first bytes of its connection. A web page can make a browser send a
// request to any port, with text of the page's choice in it.
class WebGuard {
 public:
  enum class Verdict : std::uint8_t { undecided, sender, web_client };

  explicit WebGuard(Verdict verdict) : verdict_(verdict) {}

  // Takes the connection's next byte, while the verdict is undecided.
  Verdict see(char byte);

  Verdict verdict() const { return verdict_; }

 private:
  Verdict verdict_;
  std::string opening_;
};

}  // namespace gfpulse::protocol
