// The share of copy bandwidth against the size of one transform: a mark for each row and library.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "results.h"

namespace splitfft::perf {
namespace {

constexpr double width = 860, height = 460, left = 70, right = 710, top = 50, bottom = 400;

// Colours that colour-blind readers can tell apart, and a shape each.
struct Style {
    const char *colour, *path;
};
constexpr const char *circle = "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", *square = "m-3.5-3.5h7v7h-7z",
                     *triangle = "m0-4.5l4.5 8h-9z", *diamond = "m0-5l5 5l-5 5l-5-5z";
constexpr std::array<Style, contender_count> styles{{{"#0072b2", circle},
                                                     {"#000000", circle},
                                                     {"#009e73", square},
                                                     {"#d55e00", diamond},
                                                     {"#e69f00", triangle},
                                                     {"#d55e00", square},
                                                     {"#009e73", triangle},
                                                     {"#cc79a7", diamond}}};

std::string xml_text(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (static_cast<unsigned char>(c) < 0x20) continue;
        escaped += c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : std::string(1, c);
    }
    return escaped;
}

std::string label(double x, double y, const char* anchor, std::string_view text, std::string_view extra = "") {
    return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}' {}>{}</text>\n", x, y, anchor, extra,
                       xml_text(text));
}

std::string line(double x1, double y1, double x2, double y2, const char* colour) {
    return fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' stroke='{}'/>\n", x1, y1, x2, y2, colour);
}

std::string mark(double x, double y, int contender, std::string_view tooltip) {
    const Style& style = styles[contender];
    return fmt::format("<path d='M{:.1f} {:.1f}{}' stroke='{}' stroke-width='1.4' fill='{}'><title>{}</title></path>\n",
                       x, y, style.path, style.colour, contender == ours ? style.colour : "none", xml_text(tooltip));
}

}  // namespace

std::string plot_of(const Results& results) {
    std::vector<int> contenders = results.contenders(false);
    std::erase(contenders, copy);
    const auto each_point = [&](const auto& visit) {
        for (const int contender : contenders)
            for (const RowResult& row : results.rows)
                if (!row.small && row.timed(contender) && row.timed(copy))
                    visit(row, contender, row.speed_over(contender, copy));
    };
    int last_power = 4;
    double most = 1.05;
    each_point([&](const RowResult& row, int, double share) {
        last_power = std::max(last_power, int(std::log2(row.points)) + 1);
        most = std::max(most, share * 1.03);
    });
    const auto x_of = [&](double power) { return left + (right - left) * power / last_power; };
    const auto y_of = [&](double share) { return bottom - (bottom - top) * share / most; };

    std::string svg = fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
        "font-family='sans-serif' font-size='13'>\n<rect width='{0}' height='{1}' fill='white'/>\n",
        width, height);
    svg += label(left, 28, "start", results.title, "font-weight='bold'");
    for (int percent = 0, step = 20 * int(most / 2 + 1); percent <= 100 * most; percent += step) {
        const double y = y_of(percent / 100.0);
        svg += line(left, y, right, y, "#dddddd") + label(left - 8, y + 4, "end", fmt::format("{}%", percent));
    }
    for (int power = 0; power <= last_power; power += 2) {
        const std::string points = power < 10   ? std::to_string(1 << power)
                                   : power < 20 ? fmt::format("{}K", 1 << (power - 10))
                                                : fmt::format("{}M", 1 << (power - 20));
        svg +=
            line(x_of(power), top, x_of(power), bottom, "#eeeeee") + label(x_of(power), bottom + 20, "middle", points);
    }
    svg += line(left, y_of(1), right, y_of(1), "#555555");
    svg += label((left + right) / 2, bottom + 44, "middle", "Points in one transform");
    svg += label(-(top + bottom) / 2, 18, "middle", "Share of copy bandwidth", "transform='rotate(-90)'");
    each_point([&](const RowResult& row, int contender, double share) {
        svg += mark(x_of(std::log2(row.points)), y_of(share), contender, row.line);
    });
    for (double y = top + 10; const int contender : contenders) {
        svg += mark(right + 24, y, contender, contender_names[contender]);
        svg += label(right + 36, y + 4, "start", contender_names[contender]);
        y += 22;
    }
    return svg + "</svg>\n";
}

}  // namespace splitfft::perf
