// Burning's Video, the software renderer of the Irrlicht engine, without a window.
#include "adapters/adapter.hpp"

// Not irrlicht.h: its XML reader is not valid C++20.
#include <irrlicht/IVideoDriver.h>
#include <irrlicht/SIrrCreationParameters.h>

#include <numeric>

// Irrlicht's devices all want a window or the terminal. The library also exports the function that
// they make the driver with, though its headers do not declare it.
// NOLINTBEGIN(readability-identifier-naming)
namespace irr::io {
class IFileSystem;
}
namespace irr::video {
class IImagePresenter;
IVideoDriver* createBurningVideoDriver(const SIrrlichtCreationParameters& parameters,
                                       io::IFileSystem* files, IImagePresenter* presenter);
} // namespace irr::video
// NOLINTEND(readability-identifier-naming)

namespace halfspace::bench {
namespace {

namespace video = irr::video;

struct Drop {
    void operator()(const irr::IReferenceCounted* object) const { object->drop(); }
};

template <typename T>
using Owned = std::unique_ptr<T, Drop>;

irr::core::dimension2du to_irrlicht(Size size) {
    return {static_cast<irr::u32>(size.width), static_cast<irr::u32>(size.height)};
}

/// Irrlicht multiplies row vectors, and Burning's Video clips z to [-w, w]. Its viewport is
/// 0.75 of a pixel short each way, which is undone here so that the pictures can agree.
irr::core::matrix4 to_irrlicht(const raster::Matrix& transform, Size size) {
    const auto stretch = [](int side) { return static_cast<float>(side / (side - 0.75)); };
    irr::core::matrix4 matrix;
    for (irr::u32 i = 0; i < 4; ++i) {
        matrix[4 * i] = transform[0][i] * stretch(size.width);
        matrix[4 * i + 1] = transform[1][i] * stretch(size.height);
        matrix[4 * i + 2] = 2 * transform[2][i] - transform[3][i];
        matrix[4 * i + 3] = transform[3][i];
    }
    return matrix;
}

class Burnings final : public Adapter {
public:
    explicit Burnings(const Scene& scene) : scene_(scene) {
        require_plain_triangles(scene);
        if (scene.frames() != 1) {
            throw Unsupported("it is entered for still scenes only");
        }
        irr::SIrrlichtCreationParameters parameters;
        parameters.WindowSize = to_irrlicht(scene.size());
        parameters.Stencilbuffer = false;
        driver_.reset(video::createBurningVideoDriver(parameters, nullptr, nullptr));
        if (!driver_) {
            throw Unsupported("this Irrlicht was built without Burning's Video");
        }
        driver_->setTextureCreationFlag(video::ETCF_CREATE_MIP_MAPS, false);
        for (const raster::Draw& draw : scene.draws()) {
            calls_.push_back(prepare(draw));
        }
    }

    void draw(std::size_t /*frame*/) override {
        // endScene would only copy the picture to a window.
        driver_->beginScene(true, true, scene_.clear_color());
        for (const Call& call : calls_) {
            driver_->setTransform(video::ETS_PROJECTION, call.transform);
            // The driver multiplies its matrices as these two are set.
            driver_->setTransform(video::ETS_VIEW, irr::core::IdentityMatrix);
            driver_->setTransform(video::ETS_WORLD, irr::core::IdentityMatrix);
            driver_->setMaterial(call.material);
            driver_->drawVertexPrimitiveList(
                call.vertices.data(), static_cast<irr::u32>(call.vertices.size()),
                call.indices.data(), static_cast<irr::u32>(call.indices.size() / 3),
                video::EVT_STANDARD, irr::scene::EPT_TRIANGLES, video::EIT_32BIT);
        }
    }

    Pixels picture() override {
        const Owned<video::IImage> image(driver_->createScreenShot());
        Pixels pixels(scene_.size().pixels());
        image->copyToScaling(pixels.data(), image->getDimension().Width,
                             image->getDimension().Height, video::ECF_A8R8G8B8);
        return pixels;
    }

    [[nodiscard]] std::string version() const override {
        return "Burning's Video of Irrlicht " IRRLICHT_SDK_VERSION;
    }

private:
    struct Call {
        std::vector<video::S3DVertex> vertices;
        std::vector<std::uint32_t> indices;
        irr::core::matrix4 transform;
        video::SMaterial material;
    };

    Call prepare(const raster::Draw& draw) {
        const raster::State& state = draw.state;
        if (state.blend != raster::Blend::opaque) {
            throw Unsupported("it does not blend triangles by vertex alpha");
        }
        Call call;
        for (const raster::Vertex& v : draw.vertices) {
            call.vertices.emplace_back(v.x, v.y, v.z, 0.0F, 0.0F, 0.0F, v.color, v.u, v.v);
        }
        call.indices.assign(draw.indices.begin(), draw.indices.end());
        if (call.indices.empty()) {
            call.indices.resize(draw.vertices.size());
            std::iota(call.indices.begin(), call.indices.end(), 0U);
        }
        call.transform = to_irrlicht(draw.transform, scene_.size());

        constexpr std::array tests{video::ECFN_NEVER, video::ECFN_LESS, video::ECFN_LESSEQUAL};
        video::SMaterial& material = call.material;
        material.Lighting = false;
        material.GouraudShading = state.shading == raster::Shading::smooth;
        // ECFN_NEVER is Irrlicht's word for no depth test.
        material.ZBuffer = tests.at(static_cast<std::size_t>(state.depth_test));
        material.ZWriteEnable = state.depth_write;
        // Irrlicht's front faces run clockwise.
        material.FrontfaceCulling = state.cull == raster::Cull::back;
        material.BackfaceCulling = state.cull == raster::Cull::front;
        material.setFlag(video::EMF_BILINEAR_FILTER, false);
        if (state.texture.texels != nullptr) {
            material.setTexture(0, upload(state.texture));
        }
        return call;
    }

    video::ITexture* upload(const raster::Texture& texture) {
        if (texture.wrap != raster::Wrap::repeat) {
            throw Unsupported("its textures always repeat");
        }
        Pixels texels(texels_of(texture).begin(), texels_of(texture).end());
        const Owned<video::IImage> image(driver_->createImageFromData(
            video::ECF_A8R8G8B8, to_irrlicht(Size{texture.width, texture.height}), texels.data()));
        return driver_->addTexture(std::to_string(calls_.size()).c_str(), image.get());
    }

    const Scene& scene_;
    Owned<video::IVideoDriver> driver_;
    std::vector<Call> calls_;
};

} // namespace

std::unique_ptr<Adapter> make_burnings(const Scene& scene) {
    return std::make_unique<Burnings>(scene);
}

} // namespace halfspace::bench
