#include "checks/dump/dump_reader.hpp"

#include <zlib.h>

#include <boost/test/unit_test.hpp>

#include "controller/host/posix/files.hpp"

namespace gfpulse::tests {
namespace {

using Tags = std::vector<std::pair<std::string, std::uint32_t>>;

std::string record(std::string name, std::uint32_t value) {
  for (int shift = 0; shift < 32; shift += 8) {
    name += static_cast<char>(value >> shift);
  }
  return name;
}

std::string factory_header(const Tags& tags) {
  std::string header = record("\x80GF1", static_cast<std::uint32_t>(8 + 8 * tags.size()));
  for (const auto& [name, value] : tags) {
    header += record(name, value);
  }
  return header;
}

// Several pieces long.
std::string some_pulses() {
  std::string pulses(400'001, '\0');
  for (std::size_t at = 0; at < pulses.size(); ++at) {
    pulses[at] = static_cast<char>(at * at % 251);
  }
  return pulses;
}

struct DumpFiles {
  posix::ScratchFolder folder;
  std::string path = folder / "dump";

  std::string gzipped(const std::string& bytes) const {
    gzFile file = gzopen(path.c_str(), "wb1");
    gzwrite(file, bytes.data(), static_cast<unsigned>(bytes.size()));
    gzclose(file);
    return posix::read_file(path);
  }

  std::string read(const std::string& contents) const {
    posix::replace_file(path, contents);
    checks::DumpReader reader(path);
    std::string bytes;
    for (pulse::Bytes piece = reader.next(); !piece.empty(); piece = reader.next()) {
      bytes.append(piece.begin(), piece.end());
    }
    return bytes;
  }

  void expect_refusal(const std::string& contents, std::string_view cause) const {
    const auto names_file_and_cause = [&](const checks::DumpError& error) {
      const std::string_view message = error.what();
      return message.find(path) != std::string_view::npos && message.find(cause) != std::string_view::npos;
    };
    BOOST_TEST_CONTEXT(cause) {
      BOOST_CHECK_EXCEPTION(read(contents), checks::DumpError, names_file_and_cause);
    }
  }
};

BOOST_FIXTURE_TEST_CASE(every_form_gives_the_same_bytes, DumpFiles) {
  const std::string header = factory_header({{"STfr", 10000}});
  for (const std::string& pulses : {some_pulses(), std::string(), std::string("\x1f")}) {
    BOOST_CHECK(read(pulses) == pulses);
    BOOST_CHECK(read(gzipped(pulses)) == pulses);
    BOOST_CHECK(read(gzipped(pulses) + gzipped(pulses)) == pulses + pulses);
    BOOST_CHECK(read(header + pulses) == pulses);
    BOOST_CHECK(read(gzipped(header + pulses)) == pulses);
  }
}

BOOST_FIXTURE_TEST_CASE(a_factory_header_sets_the_tick_rate_and_microsteps, DumpFiles) {
  read(factory_header({{"ABcd", 1}, {"XSmm", 16}, {"YSmm", 16}, {"STfr", 28160}}));
  const checks::DumpReader reader(path);
  const checks::Setup setup = reader.adapt({});
  BOOST_TEST(setup.factory);
  BOOST_TEST(setup.mechanics.microsteps == 16);
  BOOST_TEST(setup.mechanics.tick_rate.hertz == 28160);
  BOOST_TEST(reader.header()->tags == 4);
}

BOOST_FIXTURE_TEST_CASE(damaged_gzip_is_an_error, DumpFiles) {
  std::string packed = gzipped(some_pulses());
  for (const std::size_t length : {std::size_t{5}, packed.size() / 2, packed.size() - 1}) {
    expect_refusal(packed.substr(0, length), "cut short");
  }
  packed[packed.size() - 6] ^= 1;  // In the checksum.
  expect_refusal(packed, "damaged");
}

BOOST_FIXTURE_TEST_CASE(a_bad_factory_header_is_an_error, DumpFiles) {
  expect_refusal("\x80GF1", "cut short");
  expect_refusal(record("\x80GF1", 16), "cut short");
  expect_refusal(record("\x80GF1", 0xfffffff8), "limit");
  expect_refusal(record("\x80GF1", 0), "records");
  expect_refusal(record("\x80GF1", 12) + "four", "records");
  expect_refusal(factory_header({}), "STfr");
  expect_refusal(factory_header({{"STfr", 0}}), "STfr");
  expect_refusal(factory_header({{"STfr", 10000}, {"PDfm", 1}}), "PDfm");
  expect_refusal(factory_header({{"STfr", 10000}, {"XSmm", 0}}), "XSmm");
  expect_refusal(factory_header({{"STfr", 10000}, {"XSmm", 8}, {"YSmm", 16}}), "the same");
}

BOOST_FIXTURE_TEST_CASE(what_is_no_dump_is_an_error, DumpFiles) {
  expect_refusal("G0 X10\nM2\n", "text");
  BOOST_CHECK_THROW(checks::DumpReader{folder / "missing"}, checks::DumpError);
  BOOST_CHECK_THROW(checks::DumpReader{folder.path()}, checks::DumpError);
}

}  // namespace
}  // namespace gfpulse::tests
