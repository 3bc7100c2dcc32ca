#include "controller/settings/store.hpp"

#include <boost/test/unit_test.hpp>

#include "controller/settings/stock.hpp"

namespace gfpulse::settings {
namespace {

using controller::File;

// Machines in the field hold this. Never edit it: a new format gets a sample of its own.
constexpr std::string_view format_1 =
    "gfpulse settings 1\n"
    "$30=255\n"
    "$110=6000.5\n"
    "$398=200\n"
    "$N0=G21|G90\n"
    "$N1=G55\n"
    "$I=shop\n"
    "G54=5,5.25,0\n"
    "G59.3=0.30000000000000004,-2,1e-05\n"
    "G28=11,21,0\n"
    "G30=15,25,0\n"
    "G92=1,2,3\n"
    "G92.3=4,5,6\n"
    "end\n";

// The first bytes of a binary image.
constexpr std::string_view foreign_image{"\x17\0\0\x01\xFF\n\xFF", 7};

struct Boot {
  explicit Boot(const controller::BootFiles& files) : loaded(load_store(files, settings)) {}
  explicit Boot(std::string_view store) : Boot({{File::store, std::string(store)}}) {}

  std::string saved() const { return save_store(settings, loaded.offsets); }

  Settings settings = stock_settings();
  LoadedStore loaded;
};

BOOST_AUTO_TEST_SUITE(store)

BOOST_AUTO_TEST_CASE(format_1_reads_and_writes_back) {
  const Boot boot(format_1);
  BOOST_TEST(boot.loaded.warnings.empty());
  BOOST_TEST(!boot.loaded.damaged);
  BOOST_TEST(boot.settings.get(110) == 6000.5);
  BOOST_TEST(boot.settings.startup_line(1) == "G55");
  BOOST_TEST(boot.settings.build_info() == "shop");
  BOOST_CHECK((boot.loaded.offsets.systems[8] == Point{0.1 + 0.2, -2, 0.00001}));
  BOOST_CHECK((boot.loaded.offsets.g92_suspended == Point{4, 5, 6}));
  BOOST_TEST(boot.saved() == format_1);
}

BOOST_AUTO_TEST_CASE(a_store_survives_an_editor) {
  const Boot boot("\xEF\xBB\xBFgfpulse settings 1\r\n$30 = 255\r\n\r\nG54 = 1, 2, 3\r\nend");
  BOOST_TEST(!boot.loaded.damaged);
  BOOST_TEST(boot.saved() == "gfpulse settings 1\n$30=255\nG54=1,2,3\nend\n");
}

BOOST_AUTO_TEST_CASE(a_store_cut_anywhere_keeps_exactly_its_whole_lines) {
  for (std::size_t length = 0; length < format_1.size() - 1; ++length) {
    const Boot boot(format_1.substr(0, length));
    const std::size_t whole = std::max(format_1.substr(0, length).rfind('\n') + 1, format_1.find('\n') + 1);
    BOOST_TEST(boot.loaded.damaged);
    BOOST_TEST(boot.loaded.warnings.size() == 1U);
    BOOST_CHECK(boot.loaded.file == File::store);
    BOOST_TEST(boot.saved() == std::string(format_1.substr(0, whole)) + "end\n");
  }
}

BOOST_AUTO_TEST_CASE(damage_is_reported_and_the_rest_is_kept) {
  const Boot boot(
      "gfpulse settings 1\n"
      "$N0=G0X10\n$110=6x00\n$120=1\n$3=1\n$32=0\nG54=1,2\nG55=1e300,0,0\n\x01\n$30=255\nend\n");
  BOOST_TEST(boot.loaded.damaged);
  BOOST_TEST(boot.loaded.warnings.at(0).find("line 2") != std::string::npos);
  BOOST_TEST(boot.saved() == "gfpulse settings 1\n$30=255\n$120=350\nend\n");
}

BOOST_AUTO_TEST_CASE(another_format_is_never_overwritten) {
  for (const std::string_view other :
       {foreign_image, std::string_view("gfpulse settings 2\n$30=255\nend\n")}) {
    const Boot first(other);
    BOOST_CHECK(first.loaded.file == File::store_beside);
    BOOST_TEST(first.loaded.warnings.at(0).find("$$") != std::string::npos);
    BOOST_TEST(first.settings.changes().empty());

    const Boot later({{File::store, std::string(other)}, {File::store_beside, std::string(format_1)}});
    BOOST_CHECK(later.loaded.file == File::store_beside);
    BOOST_TEST(later.loaded.warnings.empty());
    BOOST_TEST(later.saved() == format_1);

    const Boot both({{File::store, std::string(other)}, {File::store_beside, std::string(other)}});
    BOOST_TEST(!both.loaded.file.has_value());
    BOOST_TEST(both.loaded.warnings.size() == 1U);
  }
}

BOOST_AUTO_TEST_CASE(deleting_the_other_format_loses_nothing) {
  const Boot boot(controller::BootFiles{{File::store_beside, std::string(format_1)}});
  BOOST_CHECK(boot.loaded.file == File::store);
  BOOST_TEST(boot.saved() == format_1);
}

BOOST_AUTO_TEST_CASE(no_store_is_no_news) {
  const Boot boot(controller::BootFiles{});
  BOOST_CHECK(boot.loaded.file == File::store);
  BOOST_TEST(boot.loaded.warnings.empty());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::settings
