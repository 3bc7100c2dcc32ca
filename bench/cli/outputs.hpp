#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// Where the commands write. What cannot be done throws, with a message that is fit to print.
namespace gfpulse::cli {

// To standard output.
void print(std::string_view text);

// One line to standard error. It does not throw.
void complain(std::string_view message);

// Replaces a file atomically. "-" is standard output.
void write_output(const std::string& path, std::string_view text);

// Refuses an output that would overwrite an input or another output, and two claims on standard input or
// output. Empty paths are not looked at.
void require_apart(const std::vector<std::string>& inputs, const std::vector<std::string>& outputs);

// The folder of --keep. A named one is made at once, so that a bad name costs no work. Without a name, a
// temporary one is made when it is first asked for, and is left behind.
class KeptFolder {
 public:
  KeptFolder(const std::string& named, std::string temporary_prefix);

  const std::filesystem::path& path();

 private:
  std::filesystem::path path_;
  std::string temporary_prefix_;
};

}  // namespace gfpulse::cli
