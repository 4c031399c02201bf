// Living matter. As in `sand.wgsl`, a thread takes one word down a strip of rows. It first writes what
// is nearly always right, and notes its doubts: a bit for each of the strip's 32 cells. Only then does
// it put those through the full rule. Doubts are few and scattered, so a workgroup pools them, and each
// thread takes one: else most threads would stand idle while some go through theirs.

const_assert STRIP_ROWS == 8u;

fn word_index(column: u32, y: i32) -> u32 {
    return u32(y) * (job.grid.stride >> 2u) + column;
}

// The marked lanes of a word that are inside the world, as doubts of a strip's `row`.
fn as_doubts(lanes: u32, x: i32, row: i32) -> u32 {
    let inside = 15u >> u32(max(x + 4i - job.grid.width, 0i));
    return ((((lanes >> 7u) * 0x10204080u) >> 28u) & inside) << (u32(row) * 4u);
}

// The cell of the first doubt of the strip that starts at (x, top).
fn doubted_cell(doubts: u32, x: i32, top: i32) -> vec2<i32> {
    let bit = i32(firstTrailingBit(doubts));
    return vec2(x + (bit & 3i), top + (bit >> 2u));
}

fn correct_cell(at: vec2<i32>, cell: u32) {
    let index = word_index(u32(at.x) >> 2u, at.y);
    cells_out[index] = with_lane(cells_out[index], at.x & 3i, cell);
}

// The most doubts that a thread pools in one round.
const DOUBTS_A_ROUND = 8u;

// The x and y of each pooled doubt, and then its cell.
var<workgroup> pooled: array<u32, GROUP_SIZE * DOUBTS_A_ROUND>;
var<workgroup> pooling: atomic<u32>;
var<workgroup> pooled_count: u32;

// Pools some of a thread's doubts. Gives where they start.
fn pool_doubts(doubts: u32, x: i32, top: i32) -> u32 {
    let count = min(countOneBits(doubts), DOUBTS_A_ROUND);
    var first = 0u;
    if count != 0u {
        first = atomicAdd(&pooling, count);
    }
    var rest = doubts;
    for (var nth = 0u; nth < count; nth++) {
        let at = vec2<u32>(doubted_cell(rest, x, top));
        pooled[first + nth] = at.x | (at.y << 16u);
        rest &= rest - 1u;
    }
    return first;
}

// How many all have pooled. Every thread must call it.
fn close_pool(lane: u32) -> u32 {
    workgroupBarrier();
    if lane == 0u {
        pooled_count = atomicExchange(&pooling, 0u);
    }
    return workgroupUniformLoad(&pooled_count);
}

fn pooled_cell(slot: u32) -> vec2<i32> {
    return vec2(i32(pooled[slot] & 65535u), i32(pooled[slot] >> 16u));
}

// Writes the cells of those that it has pooled, and gives its other doubts. Every thread must call it.
fn settle_doubts(doubts: u32, first: u32, x: i32, top: i32) -> u32 {
    workgroupBarrier();
    var rest = doubts;
    for (var nth = 0u; nth < min(countOneBits(doubts), DOUBTS_A_ROUND); nth++) {
        correct_cell(doubted_cell(rest, x, top), pooled[first + nth]);
        rest &= rest - 1u;
    }
    workgroupBarrier();
    return rest;
}

// The lanes of the word at `x` that lie within `cells` of the world's left or right edge.
fn edge_lanes(x: i32, cells: i32) -> u32 {
    let columns = vec4(x, x + 1i, x + 2i, x + 3i);
    let is_near = (columns < vec4(cells)) | (columns >= vec4(job.grid.width - cells));
    let tops = select(vec4(0u), vec4(0x80u, 0x8000u, 0x800000u, 0x80000000u), is_near);
    return tops.x | tops.y | tops.z | tops.w;
}

fn dry_words(words: vec3<u32>) -> vec3<u32> {
    return vec3(dry_lanes(words.x), dry_lanes(words.y), dry_lanes(words.z));
}

// Gives its doubts.
fn wet_sand_strip(id: vec3<u32>) -> u32 {
    if id.x >= (job.grid.stride >> 2u) {
        return 0u;
    }
    let x = i32(id.x) * 4i;
    let top = i32(id.y) * i32(STRIP_ROWS);
    let seam = select(0u, edge_lanes(x, 2i), job.grid.wraps != 0u);
    var above = three_words(id.x, top - 1i);
    var here = three_words(id.x, top);
    var doubts = 0u;
    for (var y = top; y < min(top + i32(STRIP_ROWS), job.grid.height); y++) {
        let under = three_words(id.x, y + 1i);
        let high = dry_words(above);
        let own = dry_words(here);
        let left = blocked_lanes(high.x, own.x);
        let right = blocked_lanes(high.z, own.z);
        let doubtful = doubtful_wet_lanes(high.y, own.y, dry_lanes(under.y), left, right);
        doubts |= as_doubts(doubtful | buoyed_lanes(job.grid, above.y, here.y, under.y) | seam, x, y - top);
        cells_out[word_index(id.x, y)] = sunken_lanes(above.y, here.y, under.y);
        above = here;
        here = under;
    }
    return doubts;
}

@compute @workgroup_size(GROUP_SIZE)
fn wet_sand_pass(@builtin(global_invocation_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let corner = vec2<i32>(id.xy * vec2(4u, STRIP_ROWS));
    var doubts = wet_sand_strip(id);
    loop {
        let first = pool_doubts(doubts, corner.x, corner.y);
        let count = close_pool(lane);
        if count == 0u {
            break;
        }
        for (var slot = lane; slot < count; slot += GROUP_SIZE) {
            let at = pooled_cell(slot);
            pooled[slot] = next_wet_cell_Gpu(GPU, at.x, at.y);
        }
        doubts = settle_doubts(doubts, first, corner.x, corner.y);
    }
}

// One row of the two blocks that start in a word, or one cell before it.
struct BlockRow {
    firsts: vec2<u32>,
    seconds: vec2<u32>,
    // Not zero if it holds anything but air, and if it holds anything at rest.
    filled: u32,
    resting: u32,
}

fn parcels_in(cells: vec2<u32>, columns: vec2<i32>) -> vec2<u32> {
    let parcels = vec2(parcel_of_Gpu(GPU, cells.x), parcel_of_Gpu(GPU, cells.y));
    return select(vec2(WALL_PARCEL), parcels, vec2<u32>(columns) < vec2(u32(job.grid.width)));
}

// With a wall beyond every edge.
fn block_row(column: u32, offset: i32, y: i32) -> BlockRow {
    if u32(y) >= u32(job.grid.height) {
        return BlockRow(vec2(WALL_PARCEL), vec2(WALL_PARCEL), 0u, 1u);
    }
    let index = word_index(column, y);
    var four = cells_in[index];
    if offset != 0i {
        four = select(0u, cells_in[index - min(column, 1u)] >> 24u, column != 0u) | (four << 8u);
    }
    let columns = vec2(0i, 2i) + (i32(column) * 4i - offset);
    let firsts = vec2(four, four >> 16u) & vec2(255u);
    let seconds = vec2(four >> 8u, four >> 24u) & vec2(255u);
    return BlockRow(parcels_in(firsts, columns), parcels_in(seconds, columns + 1i), four, bearing_lanes(four));
}

fn duo_in(row: BlockRow, block: i32) -> Duo {
    return Duo(row.firsts[block], row.seconds[block]);
}

// Four rows: over a row of blocks, its upper and its lower one, and under it.
alias Band = array<BlockRow, 4>;

fn flowed_in(band: Band, block: i32, key: u32, x: i32, y: i32, is_grounded: bool) -> u32 {
    let bits = block_draw(key, x + 2i * block, y);
    return flowed_parcels(duo_in(band[0], block), duo_in(band[1], block), duo_in(band[2], block), duo_in(band[3], block), bits, is_grounded);
}

// The upper and the lower four cells of a band whose first block starts at (x, y).
fn flowed_words(band: Band, key: u32, x: i32, y: i32, is_grounded: bool) -> vec2<u32> {
    let first = flowed_in(band, 0i, key, x, y, is_grounded);
    let second = flowed_in(band, 1i, key, x, y, is_grounded);
    return vec2((first & 65535u) | (second << 16u), (first >> 16u) | (second & 0xffff0000u));
}

// Leaves each row's four cells in `pooled`, where the thread to the left can take one that is in its word.
fn flow_strip(column: u32, lane: u32, offset: i32, top: i32) {
    let x = i32(column) * 4i - offset;
    let key = flow_key_of_Gpu(GPU);
    var over = block_row(column, offset, top - 1i);
    var upper = block_row(column, offset, top);
    for (var y = top; y < min(top + i32(STRIP_ROWS), job.grid.height); y += 2i) {
        let lower = block_row(column, offset, y + 1i);
        let under = block_row(column, offset, y + 2i);
        var words = vec2(0u);
        if (upper.filled | lower.filled) != 0u {
            let band = Band(over, upper, lower, under);
            if (upper.resting | lower.resting | under.resting) != 0u {
                words = flowed_words(band, key, x, y, true);
            } else {
                words = flowed_words(band, key, x, y, false);
            }
        }
        pooled[u32(y - top) * GROUP_SIZE + lane] = words.x;
        pooled[u32(y - top + 1i) * GROUP_SIZE + lane] = words.y;
        over = lower;
        upper = under;
    }
}

// Writes the words of a strip that has flowed, and gives its doubts.
fn write_flowed(column: u32, lane: u32, offset: i32, top: i32) -> u32 {
    let x = i32(column) * 4i;
    let has_no_next = lane == GROUP_SIZE - 1u || column + 1u == (job.grid.stride >> 2u);
    let seam = select(0u, edge_lanes(x, 2i), job.grid.wraps != 0u) | select(0u, 0x80000000u, offset != 0i && has_no_next);
    let inside = 0xffffffffu >> (8u * u32(max(x + 4i - job.grid.width, 0i)));
    var doubts = 0u;
    for (var y = max(top, 0i); y < min(top + i32(STRIP_ROWS), job.grid.height); y++) {
        let slot = u32(y - top) * GROUP_SIZE + lane;
        var word = pooled[slot];
        if offset != 0i {
            word = (word >> 8u) | (pooled[slot + select(1u, 0u, has_no_next)] << 24u);
        }
        cells_out[word_index(column, y)] = word & inside;
        doubts |= as_doubts(select(seam, LANE_TOPS, is_near_seam(job.grid, y, job.grid.height)), x, y - top);
    }
    return doubts;
}

@compute @workgroup_size(GROUP_SIZE)
fn flow_pass(@builtin(global_invocation_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let corner = vec2<i32>(id.xy * vec2(4u, STRIP_ROWS)) - vec2(0i, block_rows_Gpu(GPU).offset);
    let offset = block_columns_Gpu(GPU).offset;
    let has_word = id.x < (job.grid.stride >> 2u);
    if has_word {
        flow_strip(id.x, lane, offset, corner.y);
    }
    workgroupBarrier();
    var doubts = 0u;
    if has_word {
        doubts = write_flowed(id.x, lane, offset, corner.y);
    }
    workgroupBarrier();
    loop {
        let first = pool_doubts(doubts, corner.x, corner.y);
        let count = close_pool(lane);
        if count == 0u {
            break;
        }
        for (var slot = lane; slot < count; slot += GROUP_SIZE) {
            let at = pooled_cell(slot);
            pooled[slot] = flowed_cell_Gpu(GPU, at.x, at.y);
        }
        doubts = settle_doubts(doubts, first, corner.x, corner.y);
    }
}

// Those that are not air, and have neither bit of state: a pool, or a solid.
fn still_lanes(word: u32) -> u32 {
    return filled_lanes(word) & ~(word | (word << 1u));
}

fn bearing_lanes(word: u32) -> u32 {
    return filled_lanes(word) & ~word;
}

// The lanes in which something may stand that spurts to those of the word at (x, y).
fn spurting_lanes(x: i32, y: i32, jet: i32) -> u32 {
    let is_clear = x - jet >= 0i && x - jet + 4i <= job.grid.width && y + 1i < job.grid.height;
    let cells = cells_along_Gpu(GPU, x - jet, y, is_clear);
    return filled_lanes(cells) & bearing_lanes(cells_along_Gpu(GPU, x - jet, y + 1i, is_clear));
}

// Gives its doubts.
fn pressure_strip(id: vec3<u32>) -> u32 {
    if id.x >= (job.grid.stride >> 2u) {
        return 0u;
    }
    let x = i32(id.x) * 4i;
    let top = i32(id.y) * i32(STRIP_ROWS);
    let tide = tide_of_Gpu(GPU);
    let seam = select(0u, edge_lanes(x, 1i), job.grid.wraps != 0u);
    var above = three_words(id.x, top - 1i).y;
    var here = three_words(id.x, top);
    var doubts = 0u;
    for (var y = top; y < min(top + i32(STRIP_ROWS), job.grid.height); y++) {
        let under = three_words(id.x, y + 1i);
        let word = here.y;
        let left = (word << 8u) | (here.x >> 24u);
        let right = (word >> 8u) | (here.z << 24u);
        let borders = filled_lanes((word ^ above) | (word ^ under.y) | (word ^ left) | (word ^ right));
        let touched = bearing_lanes(under.y) | still_lanes(left) | still_lanes(right);
        let reached = touched | spurting_lanes(x, y, face_x(tide.side) * tide.jet);
        let open = ~filled_lanes(dry_lanes(word));
        doubts |= as_doubts((still_lanes(word) & borders) | (open & reached) | seam, x, y - top);
        cells_out[word_index(id.x, y)] = word;
        above = word;
        here = under;
    }
    return doubts;
}

@compute @workgroup_size(GROUP_SIZE)
fn pressure_pass(@builtin(global_invocation_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let corner = vec2<i32>(id.xy * vec2(4u, STRIP_ROWS));
    var doubts = pressure_strip(id);
    loop {
        let first = pool_doubts(doubts, corner.x, corner.y);
        let count = close_pool(lane);
        if count == 0u {
            break;
        }
        for (var slot = lane; slot < count; slot += GROUP_SIZE) {
            let at = pooled_cell(slot);
            pooled[slot] = pressed_cell_Gpu(GPU, tide_of_Gpu(GPU), at.x, at.y);
        }
        doubts = settle_doubts(doubts, first, corner.x, corner.y);
    }
}

// The factors of `scramble`.
const FIRST_SCRAMBLER = 2146121005u;
const SECOND_SCRAMBLER = 2221713035u;

// It takes only the high half of `spark_draw`, which is less work, so now and then it doubts in vain.
fn is_sparking(key: u32, kind: u32, first: u32, second: u32, x: i32, y: i32) -> bool {
    let of_row = key ^ (u32(y) << 16u);
    let mixed = (of_row ^ (of_row >> 16u) ^ u32(x)) * FIRST_SCRAMBLER;
    let high = ((mixed ^ (mixed >> 15u)) * SECOND_SCRAMBLER) & 0xffff0000u;
    return high < tables.words[reaction_slot_Gpu(GPU, kind, first, second)];
}

// The lanes of the word `firsts`, at (x, y), that spark with those of `seconds`.
fn sparking_lanes(key: u32, kind: u32, firsts: u32, seconds: u32, x: i32, y: i32) -> u32 {
    return select(0u, 0x80u, is_sparking(key, kind, firsts, seconds, x, y))
        | select(0u, 0x8000u, is_sparking(key, kind, firsts >> 8u, seconds >> 8u, x | 1i, y))
        | select(0u, 0x800000u, is_sparking(key, kind, firsts >> 16u, seconds >> 16u, x | 2i, y))
        | select(0u, 0x80000000u, is_sparking(key, kind, firsts >> 24u, seconds >> 24u, x | 3i, y));
}

// Gives its doubts.
fn react_strip(id: vec3<u32>) -> u32 {
    if id.x >= (job.grid.stride >> 2u) {
        return 0u;
    }
    let x = i32(id.x) * 4i;
    let top = i32(id.y) * i32(STRIP_ROWS);
    let keys = vec3(spark_key_Gpu(GPU, SPARK_RIGHT), spark_key_Gpu(GPU, SPARK_BELOW), spark_key_Gpu(GPU, SPARK_ALONE));
    let seam = select(0u, edge_lanes(x, 1i), job.grid.wraps != 0u);
    var here = three_words(id.x, top);
    // Rain falls into the top row, and across a wrapping edge so do sparks.
    var upward = LANE_TOPS;
    if top > 0i {
        upward = sparking_lanes(keys.y, SPARK_BELOW, three_words(id.x, top - 1i).y, here.y, x, top - 1i);
    }
    var doubts = 0u;
    for (var y = top; y < min(top + i32(STRIP_ROWS), job.grid.height); y++) {
        let under = three_words(id.x, y + 1i);
        let rightward = sparking_lanes(keys.x, SPARK_RIGHT, here.y, (here.y >> 8u) | (here.z << 24u), x, y);
        let leftward = (rightward << 8u) | select(0u, 0x80u, is_sparking(keys.x, SPARK_RIGHT, here.x >> 24u, here.y, x - 1i, y));
        let downward = sparking_lanes(keys.y, SPARK_BELOW, here.y, under.y, x, y);
        let alone = sparking_lanes(keys.z, SPARK_ALONE, here.y, AIR, x, y);
        doubts |= as_doubts(upward | downward | leftward | rightward | alone | seam, x, y - top);
        cells_out[word_index(id.x, y)] = here.y;
        upward = downward;
        here = under;
    }
    return doubts;
}

@compute @workgroup_size(GROUP_SIZE)
fn react_pass(@builtin(global_invocation_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let corner = vec2<i32>(id.xy * vec2(4u, STRIP_ROWS));
    var doubts = react_strip(id);
    loop {
        let first = pool_doubts(doubts, corner.x, corner.y);
        let count = close_pool(lane);
        if count == 0u {
            break;
        }
        for (var slot = lane; slot < count; slot += GROUP_SIZE) {
            let at = pooled_cell(slot);
            pooled[slot] = reacted_cell_Gpu(GPU, at.x, at.y);
        }
        doubts = settle_doubts(doubts, first, corner.x, corner.y);
    }
}
