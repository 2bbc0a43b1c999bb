// A chessboard floor that runs to the horizon without shimmering, from C: ./floor > floor.ppm
#include <halfspace/raster.h>

#include <stdio.h>

enum { width = 320, height = 240, side = 64 };

int main(void) {
    static HsColor pixels[width * height];
    static HsColor board[side * side];
    static HsColor levels[side * side / 2]; // room for hs_mipmap_size(), which is about a third
    for (int i = 0; i < side * side; ++i) {
        board[i] = (i % side < side / 2) == (i / side < side / 2) ? 0xfff0e0c0 : 0xff802010;
    }
    HsTexture texture = hs_default_texture(board, side, side);
    texture.filter = hs_filter_trilinear;
    uint8_t status = hs_build_mipmaps(&texture, levels, side * side / 2, hs_alpha_straight);

    // One unit under an eye that looks along z. The texture repeats once a unit.
    const HsVertex corners[3] = {{-2000, -1, 0, 0xffffffff, -2000, 0},
                                 {2000, -1, 0, 0xffffffff, 2000, 0},
                                 {0, -1, 2000, 0xffffffff, 0, 2000}};
    HsDraw draw = hs_default_draw();
    draw.vertices = corners;
    draw.vertex_count = 3;
    draw.transform =
        (HsMatrix){{{1, 0, 0, 0}, {0, 1.33F, 0.4F, 0}, {0, 0, 1, -0.5F}, {0, 0, 1, 0}}};
    draw.state.texture = texture;

    HsFrame frame = hs_default_frame(pixels, width, height);
    frame.clear_color = 0xff80b0e0;
    HsRenderer* renderer = hs_create_renderer(hs_best_backend());
    if (status == hs_ok) {
        status = hs_render(renderer, &frame, &draw, 1).status;
    }
    hs_destroy_renderer(renderer);
    if (status != hs_ok) {
        fprintf(stderr, "%s\n", hs_describe(status));
        return 1;
    }
    printf("P3 %d %d 255\n", width, height);
    for (int i = 0; i < width * height; ++i) {
        printf("%u %u %u\n", pixels[i] >> 16 & 255, pixels[i] >> 8 & 255, pixels[i] & 255);
    }
    return 0;
}
