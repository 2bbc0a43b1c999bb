// The colours of an OBJ file. Its reader tells Materials of each `mtllib` and `usemtl` statement,
// and asks for the colours at the end. Only `Kd` is read, since models are flat-shaded.
#pragma once

#include "content/model/obj.hpp"

#include <map>
#include <span>

namespace halfspace {

/// Reads up to three words of an OBJ or MTL statement. Returns what is wrong with them, or empty.
[[nodiscard]] std::string read_numbers(std::span<const std::string_view> words,
                                       std::array<double, 3>& numbers);

/// The materials of one OBJ file. Whatever is wrong with them costs a warning and no more.
class Materials {
public:
    /// `file` names the OBJ file. It and `source` outlast this.
    Materials(std::string_view file, const MaterialSource& source) : file_(file), source_(source) {}

    /// For `mtllib`.
    void add_file(std::string_view name, int line) { files_.push_back({std::string(name), line}); }

    /// For `usemtl`. Returns the material's number, from 1; 0 stands for none.
    [[nodiscard]] std::size_t use(std::string_view name, int line);

    /// Reads the files, and gives a colour for each number, as ObjMesh has them. Names match in any
    /// letter case. Warnings go to `mesh`.
    [[nodiscard]] std::vector<std::uint32_t> colors(ObjMesh& mesh);

private:
    struct Mention {
        std::string name;
        int line = 0;
    };

    /// Returns why it cannot be read, or empty.
    std::string read_file(std::string_view name, ObjMesh& mesh);

    std::string_view file_;
    const MaterialSource& source_;
    std::vector<Mention> files_;
    /// Each material where it is first used, by its number; and the numbers.
    std::vector<Mention> used_{{}};
    std::map<std::string, std::size_t> numbers_;
    /// What read_file has returned, and how much it has read.
    std::map<std::string, std::string, std::less<>> tried_;
    std::size_t bytes_ = 0;
    std::map<std::string, std::uint32_t> colors_;
    std::map<std::string, std::uint32_t> lower_case_colors_;
};

} // namespace halfspace
