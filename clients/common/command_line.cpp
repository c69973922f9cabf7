#include "common/command_line.h"

#include <fmt/core.h>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <sstream>
#include <stdexcept>

#include "common/words.h"

namespace po = boost::program_options;

namespace client {
namespace {

// Values stay text until parse_size sees them: Boost would wrap a negative number around.
po::options_description described(const std::vector<FlagGroup>& groups) {
    po::options_description all;
    for (const auto& [title, flags] : groups) {
        po::options_description group(title);
        for (const auto& [name, value, help] : flags) {
            if (value[0] == '\0')
                group.add_options()(name, help);
            else if (std::string_view(value).ends_with("..."))
                group.add_options()(name, po::value<Words>()->multitoken()->value_name(value), help);
            else
                group.add_options()(name, po::value<std::string>()->value_name(value), help);
        }
        all.add(group);
    }
    return all;
}

}  // namespace

std::string help_for(const std::vector<FlagGroup>& groups) { return (std::ostringstream() << described(groups)).str(); }

CommandLine::CommandLine(const Words& arguments, const std::vector<FlagGroup>& groups) try {
    const int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    const po::options_description flags = described(groups);
    for (const po::option& given : po::command_line_parser(arguments).options(flags).style(style).run().options) {
        const std::string& name = given.string_key;
        if (name.empty()) throw std::invalid_argument(fmt::format("'{}' belongs to no flag", given.value.at(0)));
        if (has(name) && flags.find(name, false).semantic()->max_tokens() <= 1)
            throw std::invalid_argument(fmt::format("--{} is given twice", name));
        Words& values = values_[name];
        values.insert(values.end(), given.value.begin(), given.value.end());
    }
} catch (const po::error& error) {
    throw std::invalid_argument(error.what());
}

void CommandLine::refuse_both(const std::string& first, const std::string& second) const {
    if (has(first) && has(second))
        throw std::invalid_argument(fmt::format("--{} and --{} exclude each other", first, second));
}

Sizes CommandLine::sizes(const std::string& name) const try {
    Sizes sizes;
    for (const std::string& word : words(name)) sizes.push_back(parse_size(word));
    return sizes;
} catch (const std::invalid_argument& error) {
    throw std::invalid_argument(fmt::format("--{}: {}", name, error.what()));
}

std::optional<std::size_t> CommandLine::number(const std::string& name, std::size_t least, std::size_t most) const {
    if (!has(name)) return std::nullopt;
    const std::size_t value = sizes(name).at(0);
    if (value < least || value > most)
        throw std::invalid_argument(fmt::format("--{} is {}, but goes from {} to {}", name, value, least, most));
    return value;
}

}  // namespace client
