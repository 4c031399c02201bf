
// A kernel that is built for one `Shape` of world, in kernels.rs, sheds the code for all others.
override IS_SHAPED = false;
override WRAPS = 0u;
override GRAVITY = 0u;

fn Gpu_grid(w: Gpu) -> Grid {
    var grid = job.grid;
    if IS_SHAPED {
        grid.wraps = WRAPS;
        grid.gravity = GRAVITY;
    }
    return grid;
}
