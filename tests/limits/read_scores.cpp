// read_scores FILE: reads a file of scores, for costs.sh. The arcade does so only with a window.
#include "content/file.hpp"
#include "records/scores/scores.hpp"

#include <cstdio>

int main(int count, char** arguments) try {
    using namespace halfspace;
    const std::string path = count == 2 ? arguments[1] : "";
    Scores scores;
    scores_format(scores).read(Toml::parse(read_text_file(path), path));
    std::printf("%zu scores\n", scores.entries.size());
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
