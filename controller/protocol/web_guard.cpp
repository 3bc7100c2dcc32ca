#include "controller/protocol/web_guard.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace gfpulse::protocol {
namespace {

// None holds a realtime byte or a line end, and none is G-code. The last opens a TLS handshake.
constexpr auto web_openings =
    std::to_array<std::string_view>({"GET ", "HEAD ", "POST ", "PUT ", "DELETE ", "OPTIONS ", "PATCH ",
                                     "CONNECT ", "TRACE ", "PRI ", "\x16\x03"});

}  // namespace

WebGuard::Verdict WebGuard::see(char byte) {
  opening_ += byte;
  const auto* const match =
      std::ranges::find_if(web_openings, [&](std::string_view known) { return known.starts_with(opening_); });
  if (match == web_openings.end()) {
    verdict_ = Verdict::sender;
  } else if (*match == opening_) {
    verdict_ = Verdict::web_client;
  }
  return verdict_;
}

}  // namespace gfpulse::protocol
