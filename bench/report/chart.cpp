#include "harness/pictures.hpp"
#include "report/figures.hpp"
#include "report/report.hpp"

#include <algorithm>
#include <sstream>

namespace halfspace::bench {
namespace {

// The layout, in pixels: two columns of panels, one panel a scene, all bars to one scale.
constexpr int margin = 24;
constexpr int column_width = 416;
constexpr int label_width = 104;
constexpr int longest_bar = 168;
constexpr int row_height = 18;
constexpr int header_height = 68;

constexpr const char* bright = "#f0f3f8";
constexpr const char* dim = "#a9b4c6";

struct Bar {
    std::string label;
    double speedup;
    double ms;
    const char* color;
    bool differs;
};

struct Panel {
    std::string scene;
    std::vector<Bar> bars;
};

std::vector<Panel> panels_of(const Report& report) {
    std::vector<Panel> panels;
    for (const Measurement& measured : report.results.measurements) {
        const Case& which = measured.which;
        const bool is_ours = which.renderer == our_renderer;
        // The 128-bit back end is what handhelds run, so it gets a bar unless it is the default.
        const bool is_narrow =
            which == Case{.scene = which.scene, .backend = raster::Backend::simd128} &&
            report.machine.backend != raster::name(raster::Backend::simd128);
        const std::optional<double> ratio = speedup(report.results, measured);
        if (!ratio || !(is_narrow || which == Case{which.scene, which.renderer})) {
            continue;
        }
        if (panels.empty() || panels.back().scene != which.scene) {
            panels.push_back({which.scene, {}});
        }
        const char* our_color = is_narrow ? "#c9852f" : "#ffc145";
        panels.back().bars.push_back({which.name().substr(which.scene.size() + 1), *ratio,
                                      measured.median(), is_ours ? our_color : "#6f8fbf",
                                      measured.agreement.value_or(1) < required_agreement});
    }
    for (Panel& panel : panels) {
        std::sort(panel.bars.begin(), panel.bars.end(),
                  [](const Bar& a, const Bar& b) { return a.speedup > b.speedup; });
    }
    return panels;
}

void text(std::ostream& out, int x, int y, const char* color, const std::string& words,
          const char* attributes = "") {
    out << "<text x='" << x << "' y='" << y << "' fill='" << color << "' " << attributes << ">";
    for (const char letter : words) {
        if (letter == '<' || letter == '&') {
            out << "&#" << int{letter} << ";";
        } else {
            out << letter;
        }
    }
    out << "</text>\n";
}

void draw_panel(std::ostream& out, const Panel& panel, int x, int y, double fastest) {
    text(out, x, y + 12, bright, panel.scene, "font-size='14' font-weight='bold'");
    for (const Bar& bar : panel.bars) {
        y += row_height;
        const double length = longest_bar * bar.speedup / fastest;
        text(out, x, y + 11, dim, bar.label);
        out << "<rect x='" << x + label_width << "' y='" << y << "' width='" << rounded(length)
            << "' height='13' fill='" << bar.color << "'/>\n";
        text(out, x + label_width + static_cast<int>(length) + 7, y + 11, bright,
             rounded(bar.speedup) + "x (" + rounded(bar.ms) + " ms)" + (bar.differs ? " *" : ""));
    }
}

} // namespace

std::string to_svg(const Report& report) {
    const std::vector<Panel> panels = panels_of(report);
    if (panels.empty()) {
        return {};
    }
    double fastest = 0;
    bool any_differs = false;
    for (const Panel& panel : panels) {
        for (const Bar& bar : panel.bars) {
            fastest = std::max(fastest, bar.speedup);
            any_differs |= bar.differs;
        }
    }

    std::ostringstream body;
    text(body, margin, 32, bright, "Speed as a multiple of llvmpipe's: longer is faster",
         "font-size='17' font-weight='bold'");
    text(body, margin, 52, dim,
         "640x480, one thread, " + report.machine.cpu + ", " + report.machine.backend);
    int y = header_height;
    std::size_t tallest = 0;
    for (std::size_t i = 0; i < panels.size(); ++i) {
        draw_panel(body, panels[i], margin + static_cast<int>(i % 2) * column_width, y, fastest);
        tallest = std::max(tallest, panels[i].bars.size());
        if (i % 2 == 1 || i + 1 == panels.size()) {
            y += (static_cast<int>(tallest) + 1) * row_height + 10;
            tallest = 0;
        }
    }
    if (any_differs) {
        text(body, margin, y + 10, dim, "* Fewer than 99% of its pixels agree with llvmpipe's.");
        y += row_height;
    }

    const int width = 2 * margin + 2 * column_width;
    const int height = y + 8;
    std::ostringstream out;
    out << "<svg xmlns='http://www.w3.org/2000/svg' width='" << width << "' height='" << height
        << "' viewBox='0 0 " << width << " " << height
        << "' font-family='sans-serif' font-size='12'>\n"
        << "<title>Speed of software rasterizers as a multiple of llvmpipe's</title>\n"
        << "<rect width='" << width << "' height='" << height << "' rx='10' fill='#1a2133'/>\n"
        << body.str() << "</svg>\n";
    return out.str();
}

} // namespace halfspace::bench
