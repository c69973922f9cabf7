#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/timing.h"
#include "results.h"

namespace splitfft::perf {
namespace {

using Cells = std::vector<std::string>;
using Values = std::vector<double>;

// Quoted, and kept from being a formula in a spreadsheet.
std::string csv_text(std::string_view text) {
    std::string quoted = text.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
    for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

std::string markdown_text(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (std::string_view("\\|<&[`*~").find(c) != std::string_view::npos) escaped += '\\';
        escaped += static_cast<unsigned char>(c) < ' ' ? ' ' : c;  // a compiler's message has several lines
    }
    return escaped;
}

// The first line is the heading. Columns are padded, so that it also reads well on a terminal.
std::string markdown_table(const std::string& caption, std::vector<Cells> lines) {
    if (lines.size() < 2 || lines[0].size() < 2) return "";
    std::vector<std::size_t> widths(lines[0].size(), 3);
    for (Cells& line : lines) {
        for (std::size_t i = 0; i < line.size(); ++i) {
            line[i] = markdown_text(line[i]);
            widths[i] = std::max(widths[i], line[i].size());
        }
    }
    Cells rule;
    for (const std::size_t width : widths) rule.emplace_back(width, '-');
    lines.insert(lines.begin() + 1, rule);
    std::string text = "\n" + caption + "\n\n";
    for (const Cells& line : lines) {
        for (std::size_t i = 0; i < line.size(); ++i) text += fmt::format("| {:{}} ", line[i], widths[i]);
        text += "|\n";
    }
    return text;
}

double mean(const Values& values) { return std::reduce(values.begin(), values.end()) / double(values.size()); }

double geometric_mean(Values values) {
    for (double& value : values) value = std::log(value);
    return std::exp(mean(values));
}

// Of the large rows of a class, or of all classes, that both ran.
Values speeds(const Results& results, const std::string* group, int contender, int other) {
    Values values;
    for (const RowResult& row : results.rows)
        if (!row.small && (!group || row.group == *group) && row.timed(contender) && row.timed(other))
            values.push_back(row.speed_over(contender, other));
    return values;
}

std::string speed_table(const Results& results) {
    std::vector<int> peers = results.contenders(false);
    std::erase(peers, ours);
    std::vector<Cells> lines{{"Class"}};
    for (const int peer : peers) lines[0].push_back(fmt::format("over {}", contender_names[peer]));
    const auto add_line = [&](const std::string* group) {
        Cells& line = lines.emplace_back(Cells{group ? *group : "all"});
        for (const int peer : peers) {
            const Values values = speeds(results, group, ours, peer);
            line.push_back(values.empty() ? ""
                                          : fmt::format("{:.2f} ({:.2f}; {})", geometric_mean(values),
                                                        std::ranges::min(values), values.size()));
        }
    };
    Cells groups;
    for (const RowResult& row : results.rows)
        if (!row.small && std::ranges::count(groups, row.group) == 0) groups.push_back(row.group);
    for (const std::string& group : groups) add_line(&group);
    if (groups.size() > 1) add_line(nullptr);
    return markdown_table("Speed of splitfft over that of each other: geometric mean (worst row; rows that both ran).",
                          lines);
}

std::string cost_table(const Results& results) {
    std::vector<Cells> lines{{"Library", "Median planning, ms", "Mean extra memory", "Worst error, epsilons"}};
    for (const int contender : results.contenders(false)) {
        if (contender == copy) continue;
        Values plan_ms, memory, errors;
        for (const RowResult& row : results.rows) {
            if (row.small || !row.timed(contender)) continue;
            plan_ms.push_back(row.by[contender].plan_ms);
            memory.push_back(row.by[contender].memory);
            errors.push_back(row.by[contender].error);
        }
        lines.push_back({contender_names[contender], fmt::format("{:.1f}", client::median(plan_ms)),
                         fmt::format("{:.2f}", mean(memory)), fmt::format("{:.2f}", std::ranges::max(errors))});
    }
    return markdown_table("Other costs. Memory is over the size of the data.", lines);
}

std::string small_table(const Results& results) {
    const std::vector<int> contenders = results.contenders(true);
    std::vector<Cells> lines{{"Transform"}};
    for (const int contender : contenders) lines[0].emplace_back(contender_names[contender]);
    for (const RowResult& row : results.rows) {
        if (!row.small) continue;
        Cells& line = lines.emplace_back(Cells{row.line});
        for (const int contender : contenders)
            line.push_back(row.timed(contender) ? fmt::format("{:.3f}", row.by[contender].microseconds) : "");
    }
    return markdown_table("Small problems: microseconds a call.", lines);
}

std::string trouble_table(const Results& results) {
    std::vector<Cells> lines{{"Transform", "Library", "Outcome", "Reason"}};
    for (const RowResult& row : results.rows)
        for (int contender = 0; contender < contender_count; ++contender)
            if (const Measurement& m = row.by[contender]; m.outcome == Outcome::failed || m.outcome == Outcome::wrong)
                lines.push_back({row.line, contender_names[contender], name_of(m.outcome), m.reason.data()});
    return markdown_table("Left out of the figures above.", lines);
}

}  // namespace

const char* name_of(Outcome outcome) {
    return std::array{"absent", "unsupported", "failed", "wrong", "ok"}.at(static_cast<int>(outcome));
}

std::vector<int> Results::contenders(bool small) const {
    std::vector<int> found;
    for (int contender = 0; contender < contender_count; ++contender)
        if (std::ranges::any_of(rows, [&](const RowResult& row) { return row.small == small && row.timed(contender); }))
            found.push_back(contender);
    return found;
}

std::string csv_of(const Results& results) {
    std::string text =
        "class,transform,batch,library,outcome,median_us,fastest_us,slowest_us,gb_per_s,share_of_copy,plan_ms,memory,"
        "error,reason\n";
    for (const RowResult& row : results.rows) {
        for (int contender = 0; contender < contender_count; ++contender) {
            const Measurement& m = row.by[contender];
            if (m.outcome == Outcome::absent) continue;
            std::string figures = ",,,,,,,";
            if (row.timed(contender)) {
                const std::string share = row.timed(copy) ? fmt::format("{:.4f}", row.speed_over(contender, copy)) : "";
                figures = fmt::format("{:.3f},{:.3f},{:.3f},{:.2f},{},{:.2f},{:.3f},{:.2f}", m.microseconds, m.fastest,
                                      m.slowest, row.bytes / m.microseconds / 1e3, share, m.plan_ms, m.memory, m.error);
            }
            text += fmt::format("{},{},{:.0f},{},{},{},{}\n", csv_text(row.group), csv_text(row.line), row.batch,
                                contender_names[contender], name_of(m.outcome), figures, csv_text(m.reason.data()));
        }
    }
    return text;
}

std::string tables_of(const Results& results) {
    return markdown_text(results.title) + "\n" + speed_table(results) + cost_table(results) + small_table(results) +
           trouble_table(results);
}

}  // namespace splitfft::perf
