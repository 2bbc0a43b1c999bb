// The reader of OpenArena's files, on a level of one wall that the test makes.
#ifdef HALFSPACE_HAS_LIBZIP

#include "harness/arena.hpp"
#include "harness/pictures.hpp"
#include "support/catch.hpp"

#include <unistd.h>
#include <zip.h>

#include <filesystem>
#include <fstream>

using namespace halfspace;
using namespace halfspace::bench;

namespace {

template <class T>
std::string bytes_of(const std::vector<T>& items) {
    return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)};
}

/// A wall at x = 100, with one player facing it and one facing away.
std::string wall_level(std::uint32_t last_index) {
    std::array<std::string, 17> lumps;
    lumps[0] = R"({ "classname" "info_player_deathmatch" "origin" "0 0 -35" }
                  { "classname" "light" "origin" "9 9 9" }
                  { "angle" "180" "origin" "0 0 0" "classname" "info_player_deathmatch" })";
    lumps[1] = "textures/Wall";
    lumps[1].resize(72);
    for (const auto& [y, z] : {std::pair{900.0F, -300.0F}, {0.0F, 900.0F}, {-900.0F, -300.0F}}) {
        lumps[10] += bytes_of<float>({100, y, z, 0, 0, 0.5F, 0.5F, 0, 0, 0, 0});
    }
    lumps[11] = bytes_of<std::uint32_t>({0, 1, last_index});
    lumps[13] = bytes_of<std::uint32_t>({0, 0, 1, 0, 3, 0, 3, 0});
    lumps[13].resize(104);
    lumps[14] = std::string(128 * 128 * 3, 32);

    std::vector<std::uint32_t> directory{46};
    std::string body;
    for (const std::string& lump : lumps) {
        directory.push_back(static_cast<std::uint32_t>(8 + 8 * lumps.size() + body.size()));
        directory.push_back(static_cast<std::uint32_t>(lump.size()));
        body += lump;
    }
    return "IBSP" + bytes_of(directory) + body;
}

/// A folder of the three archives, removed with this.
struct Installation {
    explicit Installation(const std::string& level) {
        std::filesystem::create_directories(folder);
        // One orange texel.
        const std::string tga = bytes_of<std::uint8_t>(
            {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 0, 128, 255});
        write("pak0.pk3", "textures/wall.tga", "lain over by the next");
        write("pak1-maps.pk3", "maps/oa_dm4.bsp", level);
        write("pak4-textures.pk3", "textures/wall.tga", tga);
    }
    ~Installation() { std::filesystem::remove_all(folder); }
    Installation(const Installation&) = delete;
    Installation& operator=(const Installation&) = delete;

    void write(const char* archive, const char* name, const std::string& content) const {
        zip_t* zip = zip_open((folder / archive).c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
        REQUIRE(zip_file_add(zip, name, zip_source_buffer(zip, content.data(), content.size(), 0),
                             0) == 0);
        REQUIRE(zip_close(zip) == 0);
    }

    std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("halfspace-arena-" + std::to_string(getpid()));
};

std::string error_from(const Installation& game) {
    try {
        return std::to_string(arena_scene(game.folder, {}).frames()) + " frames";
    } catch (const std::runtime_error& error) {
        return error.what();
    }
}

} // namespace

TEST_CASE("arena is a level's texture times its lightmap, seen from each start") {
    const Installation game(wall_level(2));
    REQUIRE(why_no_arena(game.folder).empty());
    const Scene scene = arena_scene(game.folder, {4, 3});
    Pixels expected(12, 0xff804000);
    expected.resize(24, scene.clear_color());
    CHECK(draw_pictures(*make_adapter({"arena"}, scene), scene) == expected);
}

TEST_CASE("arena names the file that is missing or damaged") {
    CHECK(error_from(Installation(wall_level(3))) ==
          "maps/oa_dm4.bsp: an index is past the last vertex");
    CHECK(error_from(Installation(wall_level(2).substr(0, 900))) ==
          "maps/oa_dm4.bsp: it is cut short");
    CHECK(error_from(Installation(std::string(900, 'x'))) ==
          "maps/oa_dm4.bsp: it is not a BSP file of version 46");

    const Installation game(wall_level(2));
    std::ofstream(game.folder / "pak0.pk3") << "no archive";
    CHECK(error_from(game).ends_with("pak0.pk3: cannot be opened as a zip archive"));
    std::filesystem::remove(game.folder / "pak1-maps.pk3");
    CHECK(why_no_arena(game.folder).ends_with("(Debian's openarena-081-maps)"));
}

#endif
