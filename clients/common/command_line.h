// A program's flags and their values. What does not parse throws std::invalid_argument.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/transform.h"

namespace client {

using Words = std::vector<std::string>;

struct Flag {
    const char* name;   // then a comma and its letter, if it has one
    const char* value;  // what the help calls it: "" for none, and ending in "..." for a list
    const char* help;
};

struct FlagGroup {
    const char* title;
    std::span<const Flag> flags;
};

std::string help_for(const std::vector<FlagGroup>& groups);

class CommandLine {
  public:
    // Flags must be spelled in full.
    CommandLine(const Words& arguments, const std::vector<FlagGroup>& groups);

    bool has(const std::string& name) const { return values_.contains(name); }
    void refuse_both(const std::string& first, const std::string& second) const;
    // Each is empty if the flag is absent.
    Words words(const std::string& name) const { return has(name) ? values_.at(name) : Words{}; }
    std::string text(const std::string& name) const { return has(name) ? values_.at(name).at(0) : ""; }
    Sizes sizes(const std::string& name) const;
    std::optional<std::size_t> number(const std::string& name, std::size_t least = 0,
                                      std::size_t most = SIZE_MAX) const;

  private:
    std::map<std::string, Words> values_;
};

}  // namespace client
