#include "harness/pictures.hpp"
#include "report/figures.hpp"
#include "report/report.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace halfspace::bench {
namespace {

/// A heading, then a cell for each row.
using Column = std::vector<std::string>;

/// The first `labels` columns are set to the left, and the others, which hold numbers, right.
void print_table(std::ostream& out, const std::string& title, std::vector<Column> columns,
                 std::size_t labels) {
    std::erase_if(columns, [](const Column& column) {
        return std::all_of(column.begin() + 1, column.end(),
                           [](const std::string& cell) { return cell.empty(); });
    });
    if (columns.size() <= labels) {
        return;
    }
    std::vector<std::string> lines(columns.front().size(), "|");
    std::string rule = "|";
    for (std::size_t i = 0; i < columns.size(); ++i) {
        std::size_t width = 0;
        for (const std::string& cell : columns[i]) {
            width = std::max(width, cell.size());
        }
        rule.append(width + 1, '-').append(i < labels ? "-|" : ":|");
        for (std::size_t row = 0; row < lines.size(); ++row) {
            const std::string& cell = columns[i][row];
            const std::string padding(width - cell.size(), ' ');
            lines[row]
                .append(" ")
                .append(i < labels ? cell + padding : padding + cell)
                .append(" |");
        }
    }
    lines.insert(lines.begin() + 1, rule);
    out << "\n### " << title << "\n\n";
    for (const std::string& line : lines) {
        out << line << "\n";
    }
}

std::string ratio(std::optional<double> value) {
    return value ? rounded(*value) + "x" : "";
}

void print_times(std::ostream& out, const std::string& title, const Results& results,
                 const std::function<bool(const Case&)>& belongs) {
    std::vector<Column> columns{{"scene"},  {"renderer"},        {"ms"},
                                {"spread"}, {"llvmpipe / this"}, {"pixels agree"}};
    for (const Measurement& measured : results.measurements) {
        const Case& which = measured.which;
        if (belongs(which)) {
            columns[0].push_back(which.scene);
            columns[1].push_back(which.name().substr(which.scene.size() + 1));
            columns[2].push_back(rounded(measured.median()));
            columns[3].push_back(measured.turns.size() > 1
                                     ? std::to_string(std::lround(100 * measured.spread())) + "%"
                                     : "");
            columns[4].push_back(ratio(speedup(results, measured)));
            columns[5].push_back(measured.agreement ? percent(*measured.agreement) : "");
        }
    }
    print_table(out, title, columns, 2);
}

void print_figures(std::ostream& out, const FigureGroup& group, const Results& results) {
    const std::vector<std::string> scenes = results.scenes();
    std::vector<Column> columns{{"scene"}};
    columns[0].insert(columns[0].end(), scenes.begin(), scenes.end());
    for (const Figure& figure : group.figures) {
        Column& column = columns.emplace_back(1, figure.title);
        for (const std::string& scene : scenes) {
            column.push_back(ratio(figure.value(results, scene)));
        }
    }
    print_table(out, group.title, columns, 1);
}

void print_skips(std::ostream& out, const Results& results) {
    std::map<std::pair<std::string, std::string>, Column> scenes_by_reason;
    for (const auto& [which, reason] : results.skips) {
        Column& scenes = scenes_by_reason[{which.renderer, reason}];
        if (scenes.empty() || scenes.back() != which.scene) {
            scenes.push_back(which.scene);
        }
    }
    out << (results.skips.empty() ? "" : "\n### Skipped\n\n");
    for (const auto& [key, scenes] : scenes_by_reason) {
        out << "- " << key.first << " on ";
        for (const std::string& scene : scenes) {
            out << scene << (&scene == &scenes.back() ? ": " : ", ");
        }
        out << key.second << ".\n";
    }
}

bool is_plain(const Case& which) {
    return which == Case{which.scene, which.renderer};
}

} // namespace

std::string to_markdown(const Report& report) {
    const auto& [machine, options, results] = report;
    std::ostringstream out;
    out << machine.cpu << ", " << machine.logical_cpus << " logical CPUs, " << machine.system
        << ", " << machine.date << ". Load average before the run: " << machine.load_average
        << ".\nBuilt with " << machine.compiler << "; back end " << machine.backend
        << ". Medians of " << options.repeats << " interleaved turns.\n\n";
    for (const auto& [renderer, version] : results.versions) {
        out << "- " << renderer << ": " << version << "\n";
    }
    print_times(out, "A frame at 640x480 on one thread", results, is_plain);
    for (const FigureGroup& group : figure_groups()) {
        print_figures(out, group, results);
    }
    print_skips(out, results);
    return out.str();
}

std::string other_times_markdown(const Results& results) {
    std::ostringstream out;
    print_times(out, "Every other case", results, std::not_fn(is_plain));
    return out.str();
}

} // namespace halfspace::bench
