#include <boost/test/unit_test.hpp>
#include <filesystem>
#include <sstream>

#include "bench/workbench.hpp"

namespace gfpulse::tests {
namespace {

BOOST_FIXTURE_TEST_CASE(the_manual_has_the_catalogues_table, Workbench) {
  const std::string table = gfpulse({"rules", "--markdown"}).output;
  BOOST_TEST(holds(table, "stream.ends-dark"));
  BOOST_TEST(holds(posix::read_file(MANUAL "/rules.md"), table + "\n"),
             "docs/rules.md must hold the output of gfpulse rules --markdown");
}

BOOST_FIXTURE_TEST_CASE(the_manual_names_each_option, Workbench) {
  const std::string page = posix::read_file(MANUAL "/commands.md");
  for (const char* command : {"run", "render", "check", "show", "rules"}) {
    const Ran help = gfpulse({command, "--help"});
    BOOST_TEST(help.status == 0);
    std::istringstream words(help.output);
    for (std::string word; words >> word;) {
      BOOST_TEST((!word.starts_with("--") || holds(page, "`" + word)), command << ' ' << word);
    }
  }
}

std::vector<std::string> fenced_blocks(const std::filesystem::path& page, const std::string& language) {
  const std::string text = posix::read_file(page);
  const std::string fence = "```" + language + '\n';
  std::vector<std::string> blocks;
  for (auto start = text.find(fence); start != std::string::npos; start = text.find(fence, start)) {
    start += fence.size();
    blocks.push_back(text.substr(start, text.find("```", start) - start));
  }
  return blocks;
}

// Blocks that build, or that need a machine or a person, are fenced as `console`.
BOOST_FIXTURE_TEST_CASE(the_manuals_commands_run, Workbench) {
  std::filesystem::create_directory_symlink(MANUAL "/../bench", folder / "bench");
  const std::string programs = std::filesystem::path(built_program("gfcontroller")).parent_path();
  std::vector<std::filesystem::path> pages(std::filesystem::directory_iterator(MANUAL), {});
  pages.emplace_back(MANUAL "/../README.md");
  int blocks = 0;
  for (const std::filesystem::path& page : pages) {
    for (const std::string& block : fenced_blocks(page, "sh")) {
      const Ran ran = execute({"/bin/bash", "-eo", "pipefail", "-c", "PATH=$0:$PATH\n" + block, programs});
      BOOST_TEST(ran.status == 0, page << ":\n" << block << ran.errors);
      ++blocks;
    }
  }
  BOOST_TEST(blocks >= 4);
}

BOOST_FIXTURE_TEST_CASE(the_readme_shows_real_output, Workbench) {
  const std::string output = gfpulse({"run", MANUAL "/../bench/jobs/sample.gcode"}).output;
  std::istringstream shown(fenced_blocks(MANUAL "/../README.md", "text").at(0));
  for (std::string line; std::getline(shown, line);) {
    BOOST_TEST((line == "  ..." || holds(output, line + '\n')), line);
  }
}

}  // namespace
}  // namespace gfpulse::tests
