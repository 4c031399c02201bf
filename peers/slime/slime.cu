// The `slime` workloads as a plain CUDA program: floats, 12 bytes an agent, and a sort by cell now
// and then. It prints one JSON object.
//
//     slime SIDE AGENTS TICKS_BETWEEN_SORTS

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cub/cub.cuh>
#include <vector>

constexpr float TURN = 6.2831853f, SENSOR_ANGLE = TURN / 16, STEER = TURN / 8;
constexpr float REACH = 9, DEPOSIT = 5, KEPT = 0.9f, FULL = 4000;
constexpr int BLOCK = 256, STRIP = 8, WARM_UP = 200, REPEATS = 5, TICKS = 128;

struct Agents {
    float2 *place;
    float *heading;
};

static void check(cudaError_t outcome) {
    if (outcome != cudaSuccess) {
        std::fprintf(stderr, "slime: %s\n", cudaGetErrorString(outcome));
        std::exit(1);
    }
}

template <typename T> static T *zeros(size_t count) {
    T *memory;
    check(cudaMalloc(&memory, count * sizeof(T)));
    check(cudaMemset(memory, 0, count * sizeof(T)));
    return memory;
}

__device__ unsigned scramble(unsigned bits) {
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return bits ^ bits >> 16;
}

__device__ float share(unsigned bits) { return (scramble(bits) >> 8) * 0x1p-24f; }

// The side is a power of two, so a mask wraps the edges.
__device__ int cell_at(float x, float y, int side) {
    return (__float2int_rd(y) & (side - 1)) * side + (__float2int_rd(x) & (side - 1));
}

__device__ float smell(const float *trail, float2 at, float heading, int side) {
    return trail[cell_at(at.x + REACH * __cosf(heading), at.y + REACH * __sinf(heading), side)];
}

__global__ void scatter(Agents agents, int count, int side) {
    unsigned i = blockIdx.x * BLOCK + threadIdx.x;
    if (i >= count) return;
    agents.place[i] = {share(3 * i) * side, share(3 * i + 1) * side};
    agents.heading[i] = share(3 * i + 2) * TURN;
}

__global__ void swim(Agents agents, int count, const float *__restrict__ before, float *after, int side,
                     unsigned key) {
    unsigned i = blockIdx.x * BLOCK + threadIdx.x;
    if (i >= count) return;
    float2 at = agents.place[i];
    float heading = agents.heading[i];
    float left = smell(before, at, heading - SENSOR_ANGLE, side);
    float middle = smell(before, at, heading, side);
    float right = smell(before, at, heading + SENSOR_ANGLE, side);
    float way = (right > left) - (left > right);
    if (middle < fminf(left, right)) way = scramble(i ^ key) & 1 ? 1 : -1;
    if (middle > fmaxf(left, right)) way = 0;
    heading += way * STEER;
    heading -= TURN * floorf(heading / TURN);
    at = {at.x + __cosf(heading), at.y + __sinf(heading)};
    at = {at.x - side * floorf(at.x / side), at.y - side * floorf(at.y / side)};
    agents.place[i] = at;
    agents.heading[i] = heading;
    atomicAdd(after + cell_at(at.x, at.y, side), DEPOSIT);
}

// The 1-2-1 blur along a row, for four cells.
__device__ float4 blurred(const float *trail, int x, int y, int side) {
    const float *row = trail + (y & (side - 1)) * side;
    float4 own = *reinterpret_cast<const float4 *>(row + x);
    float left = row[(x - 1) & (side - 1)], right = row[(x + 4) & (side - 1)];
    return {left + 2 * own.x + own.y, own.x + 2 * own.y + own.z, own.y + 2 * own.z + own.w,
            own.z + 2 * own.w + right};
}

__global__ void spread(const float *__restrict__ before, float *after, int side) {
    int x = 4 * (blockIdx.x * BLOCK + threadIdx.x), top = blockIdx.y * STRIP;
    if (x >= side) return;
    auto level = [](float a, float b, float c) { return fminf((a + 2 * b + c) / 16, FULL) * KEPT; };
    float4 a = blurred(before, x, top - 1, side), b = blurred(before, x, top, side);
    for (int y = top; y < top + STRIP; y++) {
        float4 c = blurred(before, x, y + 1, side);
        *reinterpret_cast<float4 *>(after + y * side + x) = {level(a.x, b.x, c.x), level(a.y, b.y, c.y),
                                                             level(a.z, b.z, c.z), level(a.w, b.w, c.w)};
        a = b, b = c;
    }
}

// Cells are taken in tiles of 8 by 8.
__global__ void keys_of(Agents agents, int count, int side, unsigned *keys, unsigned *rows) {
    unsigned i = blockIdx.x * BLOCK + threadIdx.x;
    if (i >= count) return;
    int cell = cell_at(agents.place[i].x, agents.place[i].y, side);
    keys[i] = cell / side / 8 * (side / 8) + cell % side / 8;
    rows[i] = i;
}

__global__ void gather(Agents from, Agents to, int count, const unsigned *rows) {
    unsigned i = blockIdx.x * BLOCK + threadIdx.x;
    if (i >= count) return;
    to.place[i] = from.place[rows[i]];
    to.heading[i] = from.heading[rows[i]];
}

int main(int argc, char **argv) {
    auto number = [&](int nth) { return nth < argc ? std::atoi(argv[nth]) : 0; };
    int side = number(1), count = number(2), interval = number(3);
    if (side < STRIP || side > 32768 || (side & (side - 1)) || count < 1 || interval < 1) {
        std::fprintf(stderr, "usage: slime SIDE AGENTS TICKS_BETWEEN_SORTS, with a power of two for SIDE\n");
        return 2;
    }
    size_t cells = size_t(side) * side, room = 0;
    int blocks = (count + BLOCK - 1) / BLOCK, key_bits = 2 * (__builtin_ctz(side) - 3);
    Agents agents{zeros<float2>(count), zeros<float>(count)}, spare{zeros<float2>(count), zeros<float>(count)};
    float *before = zeros<float>(cells), *after = zeros<float>(cells);
    cub::DoubleBuffer<unsigned> keys(zeros<unsigned>(count), zeros<unsigned>(count));
    cub::DoubleBuffer<unsigned> rows(zeros<unsigned>(count), zeros<unsigned>(count));
    check(cub::DeviceRadixSort::SortPairs(nullptr, room, keys, rows, count, 0, key_bits));
    char *scratch = zeros<char>(room);
    scatter<<<blocks, BLOCK>>>(agents, count, side);

    unsigned tick = 0;
    auto run = [&](int ticks) {
        auto began = std::chrono::steady_clock::now();
        for (int i = 0; i < ticks; i++, tick++) {
            if (tick % interval == 0) {
                keys_of<<<blocks, BLOCK>>>(agents, count, side, keys.Current(), rows.Current());
                check(cub::DeviceRadixSort::SortPairs(scratch, room, keys, rows, count, 0, key_bits));
                gather<<<blocks, BLOCK>>>(agents, spare, count, rows.Current());
                std::swap(agents, spare);
            }
            spread<<<dim3((side / 4 + BLOCK - 1) / BLOCK, side / STRIP), BLOCK>>>(before, after, side);
            swim<<<blocks, BLOCK>>>(agents, count, before, after, side, tick * 0x9e3779b9u);
            std::swap(before, after);
        }
        check(cudaDeviceSynchronize());
        return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count() / ticks;
    };
    run(WARM_UP);
    std::vector<double> repeats(REPEATS);
    for (double &each : repeats) each = run(TICKS);
    std::sort(repeats.begin(), repeats.end());
    std::printf("{\"ticks_between_sorts\": %d, \"ms_per_tick\": %.4f}\n", interval, repeats[REPEATS / 2]);
}
