#pragma once

#include <string>
#include <string_view>

namespace gfpulse::transcripts {

// A transcript writes a raw byte as <0xNN>.
inline std::string with_raw_bytes(std::string text) {
  constexpr std::string_view opening = "<0x";
  for (auto at = text.find(opening); at != std::string::npos; at = text.find(opening, at + 1)) {
    const int byte = std::stoi(text.substr(at + opening.size(), 2), nullptr, 16);
    text.replace(at, std::string_view("<0xNN>").size(), 1, static_cast<char>(byte));
  }
  return text;
}

}  // namespace gfpulse::transcripts
