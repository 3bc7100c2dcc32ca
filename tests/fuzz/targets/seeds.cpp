#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "bench/drill/loader.hpp"
#include "controller/config/config.hpp"
#include "controller/settings/table.hpp"
#include "targets/targets.hpp"

namespace gfpulse::fuzz {
namespace {

using namespace std::string_literals;

constexpr std::size_t longest_seed = 2000;
constexpr std::size_t longest_word = 32;

// For each drill, what `text_of` makes of its steps.
Texts from_drills(std::string (*text_of)(std::string_view form, const drill::Arguments&)) {
  std::set<std::string> texts;
  for (const drill::Drill& each : drill::built_in_drills()) {
    std::string text;
    for (const drill::Statement& statement : each.statements) {
      if (statement.step != nullptr) {
        text += text_of(statement.step->form, statement.arguments);
      }
    }
    texts.insert(text.substr(0, longest_seed));
  }
  return {texts.begin(), texts.end()};
}

std::string sent_by(std::string_view form, const drill::Arguments& arguments) {
  if (form.ends_with("<lines>")) {
    return fmt::format("{}\n", fmt::join(arguments.list(arguments.values.size() - 1), "\n"));
  }
  return form == "type <text>" ? arguments.text(0) : "";
}

}  // namespace

Texts sender_seeds() {
  const std::vector<std::pair<const char*, std::string_view>> jobs{
#include "embedded/jobs.inc"
  };
  Texts seeds = from_drills(sent_by);
  for (const auto& [path, text] : jobs) {
    seeds.emplace_back(text);
  }
  seeds.insert(seeds.end(),
               {"G20 G91 G93\nG5 I1 J2 P3 Q4 X1 F90\nG5.1 I1 J2 Y1 F90\nG18 G3 X.4 R5 P2 F9\nM30\n",
                "G99 G81 X1 Z-1 R1 L2 F90\nG73 Z-1 R1 Q.5\nG83 X2 Q1\nG89 Z-1 R1 P1\nG80\n",
                "G10 L2 P2 X3\nG10 L20 Y1\nG55 G30.1\nG28\nG92 X1\nG92.2\nG43.1 Z1\nG51 X2 Y-2\nG53 X1\n",
                "%\r\n/N1 (MSG,caf\xC3\xA9) g1 x1 f60 ; a\r\nG65 P1 Q11 S1\r\nM50 P0\r\nM103 P1\r\nM1\r\n",
                "$$\n$#\n$G\n$I=a\n$I+\n$N0=G20|G55\n$N\n$ES\n$$=110\n$HELP X\n$RST=*\n$C\n$B\n$SLP\n",
                "M4 S500\nG1 X5 F900\n\x91\x9A!\n?~\n\x87\x19\nM3\nG1 Y1\n\x18\n$X\n$J=G91 X1 F60\n\x85"});

  // Chance seldom makes a line near the limit, or a cut behind a refused M3.
  std::string accents;
  while (accents.size() < 300) {
    accents += "\xC3\xA9";
  }
  seeds.insert(seeds.end(), {"G0" + std::string(250, ' ') + "X100\nG0" + std::string(252, ' ') + "X100\n",
                             "(" + accents + ") G0 X100\n", "M3 S500 I1\n\nG1 X3 F900 S500\n\n\n\n"});
  return seeds;
}

Texts port_seeds() {
  Texts seeds = from_drills([](std::string_view form, const drill::Arguments& arguments) {
    return form == "port <rest>" ? arguments.text(0) + '\n' : "";
  });
  seeds.emplace_back(
      "mcodes 160,179\r\nmcode_result 1 fail no air\nenvelope open\nenvelope apply\ntray out\n");
  return seeds;
}

Texts drill_seeds() {
  Texts seeds;
  for (const drill::Drill& each : drill::built_in_drills()) {
    seeds.push_back(each.text);
  }
  return seeds;
}

Texts config_seeds() {
  Texts seeds = from_drills([](std::string_view form, const drill::Arguments& arguments) {
    return form.starts_with("config") ? fmt::format("{} = {}\n", arguments.text(0), arguments.text(1)) : "";
  });
  for (const std::string_view key : config::key_names()) {
    seeds.push_back(fmt::format("# A key.\n{} = 32\n", key));
  }
  seeds.emplace_back("laser_dose_curve = 10:0.5, 45:21, 100:100\n");
  return seeds;
}

Texts store_seeds() {
  Texts seeds{"gfpulse settings 1\n$30=255\n$31=5\n$N0=G21|G55\n$I=shop\nG54=1,2,3\nG92.3=0,-1.5,0\nend\n"};
  for (int id = 0; id < 1000; ++id) {
    if (const settings::Setting* const setting = settings::find_setting(id)) {
      seeds.push_back(fmt::format("gfpulse settings 1\n${}={}\nend\n", id, setting->shape.most));
    }
  }
  return seeds;
}

Texts puls_seeds() {
  const std::string stream = "\xFF\x00\x11\x10\x10\x15\x00\x20\x60\xA0\x1F\x00"s + std::string(200, '\x10');
  return {stream, "\x80GF1\x28\0\0\0STfr\x10\x27\0\0XSmm\x08\0\0\0YSmm\x08\0\0\0PDfm\0\0\0\0"s + stream};
}

Texts verdict_seeds() {
  return {
      R"({"ts_mono": 99.5, "verdict": "OK", "fire_ok": true, "hold": false, "resume_ok": true, "armed": true})",
      R"({"ts_mono": 100, "verdict": "FIRE", "reason": "flame", "ack_wait": true, "button_reserved": true})"};
}

Texts dictionary_of(const Texts& seeds) {
  std::set<std::string> words{
      "\xEF\xBB\xBF", "\xC2\xA0", "\xE2\x88\x92", "(\xC3\x84)", "\r\n",    "\n", "\x18", "-", ",",
      "nan",          "inf",      "1e308",        "999999999",  ".0000001"};
  for (std::string_view rest : seeds) {
    while (!rest.empty()) {
      const std::string_view word = rest.substr(0, rest.find_first_of(" \n"));
      if (!word.empty() && word.size() <= longest_word) {
        words.emplace(word);
      }
      rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    }
  }
  return {words.begin(), words.end()};
}

}  // namespace gfpulse::fuzz
