#include "harness/subjects.hpp"

#include "content/obj.hpp"
#include "scenes/standard.hpp"

namespace halfspace::bench {
namespace {

Subject obj_subject(const std::string& path) {
    const ObjMesh mesh = load_obj(path);
    if (mesh.triangles.empty()) {
        throw std::invalid_argument(path + ": it has no faces, which the mesh scene needs");
    }
    Model model{.positions = {}, .indices = mesh.triangles};
    for (const Vec3& position : mesh.positions) {
        model.positions.push_back({position.x, position.y, position.z});
    }
    // Its own name keeps its figures from passing for those of the standard mesh.
    return {"mesh-obj", [model](Size size, int) { return model_scene(model, size); }};
}

} // namespace

std::vector<Subject> all_subjects(const std::string& mesh_file) {
    std::vector<Subject> subjects;
    for (const Recipe& recipe : standard_scenes()) {
        const std::string name(recipe.name);
        if (name == "mesh" && !mesh_file.empty()) {
            subjects.push_back(obj_subject(mesh_file));
        } else {
            subjects.push_back(
                {name, recipe.make, name == "tiny" || name == "small" || name == "mesh"});
        }
    }
    return subjects;
}

} // namespace halfspace::bench
