#include "checks/views/page/page.hpp"

#include <fmt/core.h>

#include <map>
#include <numeric>

#include "checks/views/page/parts.hpp"

namespace gfpulse::views {
namespace {

// The picture gets at least what this leaves, less the page's own files.
constexpr std::size_t most_text_bytes = 3'200'000;
constexpr std::size_t least_picture_bytes = 100'000;  // Even if the text could not be kept within its share.

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t byte = 0; byte < group.size(); ++byte) {
      bits |= std::uint32_t{static_cast<std::uint8_t>(group[byte])} << (16 - 8 * byte);
    }
    for (std::size_t digit = 0; digit < 4; ++digit) {
      text += digit <= group.size() ? digits[(bits >> (18 - 6 * digit)) % 64] : '=';
    }
  }
  return text;
}

std::string encoded_within(const Raster<Tone>& tones, std::size_t most_bytes) {
  std::string text = base64(png_of(tones));
  for (Raster<Tone> smaller; text.size() > most_bytes; text = base64(png_of(smaller))) {
    smaller = halved(smaller.cells.empty() ? tones : smaller);
  }
  return text;
}

Raster<Tone> tone_scale() {
  Raster<Tone> scale{.width = darkest_tone + 1, .height = 1};
  scale.cells.resize(scale.width);
  std::iota(scale.cells.begin(), scale.cells.end(), Tone{0});
  return scale;
}

std::string assemble(const Markup& markup, std::string_view data, std::string_view picture) {
  const std::map<std::string_view, std::string_view> files{
#include "embedded/web.inc"
  };
  std::string script;
  for (const char* path : {"web/surface.js", "web/burn.js", "web/chart.js", "web/code.js", "web/main.js"}) {
    script += files.at(path);
  }
  return fmt::format(fmt::runtime(files.at("web/page.html")), fmt::arg("title", markup.title),
                     fmt::arg("style", files.at("web/page.css")), fmt::arg("summary", markup.summary),
                     fmt::arg("cases", markup.cases), fmt::arg("picture", picture),
                     fmt::arg("scale", base64(png_of(tone_scale()))), fmt::arg("data", data),
                     fmt::arg("script", script));
}

}  // namespace

std::string html_of(const checks::Suite& suite, const Recording& recording, std::string_view job,
                    std::span<const Event> events) {
  Markup markup;
  std::string data;
  for (Detail detail; detail.findings > 0; detail = detail.halved()) {
    markup = markup_of(suite, detail);
    data = data_of(recording, job, markup.lines, events, detail);
    if (markup.cases.size() + data.size() <= most_text_bytes) {
      break;
    }
  }
  const std::size_t used = std::min(assemble(markup, data, {}).size(), most_page_bytes - least_picture_bytes);
  return assemble(markup, data, encoded_within(recording.picture.tones, most_page_bytes - used));
}

}  // namespace gfpulse::views
