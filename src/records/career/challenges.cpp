#include "records/career/challenges.hpp"

#include "records/scores/achievements.hpp"

#include <algorithm>

namespace halfspace {
namespace {

// What has happened in one tick.
struct Happenings {
    std::span<const Cue> cues;
    int points = 0;
    int levels = 0;
    int deaths = 0;
    /// As medal_rank gives it.
    int medal = 0;

    [[nodiscard]] int of(std::string_view event) const {
        if (event == "points" || event == "levels" || event == "deaths") {
            return event == "points" ? points : (event == "levels" ? levels : deaths);
        }
        if (event.ends_with(" medals")) {
            return medal > 0 && medal >= medal_rank(event.substr(0, event.find(' '))) ? 1 : 0;
        }
        return static_cast<int>(std::count_if(
            cues.begin(), cues.end(), [event](const Cue& cue) { return cue.name == event; }));
    }

    [[nodiscard]] int of(const std::vector<std::string>& events) const {
        int sum = 0;
        for (const std::string& event : events) {
            sum += of(std::string_view(event));
        }
        return sum;
    }
};

// How far a number has risen. A save state may claim any.
int rise(int before, int now) {
    return static_cast<int>(
        std::clamp<std::int64_t>(std::int64_t{now} - before, 0, Status::top_score));
}

} // namespace

void ChallengeTracker::start(const Game& game, const Setup& setup) {
    counts_ = {};
    resume(game, setup);
}

void ChallengeTracker::resume(const Game& game, const Setup& setup) {
    before_ = game.status();
    had_medal_ = !game.medal().empty();
    for (std::size_t index = 0; index < challenges_.size(); ++index) {
        const Challenge& challenge = challenges_[index];
        open_[index] =
            setup.difficulty >= challenge.difficulty &&
            std::equal(setup.chosen.begin(), setup.chosen.end(), challenge.chosen.begin(),
                       [](int has, int needs) { return needs == 0 || has == needs; });
    }
}

ChallengeTracker::News ChallengeTracker::tick(const Game& game) {
    const Status now = game.status();
    const Status before = std::exchange(before_, now);
    const std::string_view medal = game.medal();
    News news{{}, std::exchange(had_medal_, !medal.empty()) ? "" : medal};
    // A run that ends with its last level never enters the next.
    const bool won = now.over && !before.over && now.lives > 0 && game.outcome().won;
    const Happenings all{game.cues(), rise(before.score, now.score),
                         std::max(rise(before.level, now.level), int{won}),
                         rise(before.deaths, now.deaths), medal_rank(news.medal)};
    for (std::size_t index = 0; index < challenges_.size(); ++index) {
        const Challenge& challenge = challenges_[index];
        Count& count = counts_[index];
        if (!open_[index] || count.best >= challenge.goal ||
            (challenge.level != 0 && challenge.level != before.level)) {
            continue;
        }
        Happenings fair = all;
        if (count.spoiled) {
            fair.levels = fair.medal = 0;
        }
        const int gain = fair.of(challenge.count);
        count.now =
            challenge.count.front() == "intensity" ? game.ambience().intensity : count.now + gain;
        count.now = std::clamp(count.now, 0, challenge.goal);
        count.best = std::max(count.best, count.now);
        news.met[index] = count.best == challenge.goal;

        const bool broken = all.of(challenge.without) > 0;
        count.age = gain > 0 ? 0 : std::min(count.age + 1, challenge.gap);
        if (broken || (challenge.gap > 0 && count.age == challenge.gap)) {
            count.now = 0;
        }
        count.spoiled = (count.spoiled || broken) && all.levels == 0;
    }
    return news;
}

void ChallengeTracker::serialize(Archive& archive) {
    for (Count& count : counts_) {
        for (int* number : {&count.now, &count.best, &count.age}) {
            archive.number(*number, 0, Status::top_score);
        }
        archive.flag(count.spoiled);
    }
}

} // namespace halfspace
