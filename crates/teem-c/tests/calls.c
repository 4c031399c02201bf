/* Every function, as C calls it: with good arguments, with bad ones, and with null pointers. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "teem.h"

#define HOLDS(condition) \
    if (!(condition)) fprintf(stderr, "line %d; last error: %s\n", __LINE__, teem_last_error()), exit(1)
#define OK(call) HOLDS((call) == TEEM_STATUS_OK)
#define FAILS(call, status, words) HOLDS((call) == TEEM_STATUS_##status && strstr(teem_last_error(), words))
#define NEEDS(call, name) FAILS(call, NULL_POINTER, "`" name "` is a null pointer")

static const TeemPoint HOME = {0, 0};
static const TeemVector HERE = {0.5f, 0.5f};

static void levels(const char *file) {
    TeemLevel *level;
    TeemPoint origin, size, at;
    TeemVector place;
    TeemTile tile, tiles[] = {TEEM_TILE_OPEN, TEEM_TILE_SOLID, TEEM_TILE_POLE,
                              TEEM_TILE_PLATFORM, TEEM_TILE_WATER, TEEM_TILE_TERRAIN + 255};
    OK(teem_level_from_tiles(3, 2, tiles, &level));
    for (int i = 0; i < 6; i++) {
        OK(teem_level_tile(level, (TeemPoint){i % 3, i / 3}, &tile));
        HOLDS(tile == tiles[i]);
    }
    OK(teem_level_set_units(level, 16, true, (TeemVector){100, 0}));
    OK(teem_level_middle_of(level, HOME, &place));
    OK(teem_level_tile_at(level, (TeemVector){140, 3}, &at));
    HOLDS(place.x == 108 && place.y == 24 && at.x == 2 && at.y == 1);
    FAILS(teem_level_tile(level, (TeemPoint){3, 0}, &tile), OFF_THE_MAP, "3,0");
    FAILS(teem_level_set_tile(level, HOME, 99), BAD_ARGUMENT, "99 is no kind of tile");
    FAILS(teem_level_set_units(level, 0, false, HERE), BAD_ARGUMENT, "size");
    NEEDS(teem_level_bounds(level, &origin, NULL), "size");
    NEEDS(teem_level_tile(level, HOME, NULL), "tile");
    teem_level_free(level);

    OK(teem_level_open(file, NULL, NULL, &level));
    OK(teem_level_bounds(level, &origin, &size));
    HOLDS(origin.x == 0 && origin.y == 0 && size.x == 4 && size.y == 2);
    teem_level_free(level);
    FAILS(teem_level_open("no-such-level.txt", NULL, NULL, &level), BAD_FILE, "no-such-level.txt");
    FAILS(teem_level_from_text("\xff", &level), BAD_ARGUMENT, "not UTF-8");
    FAILS(teem_level_from_tiles(100000, 100000, tiles, &level), TOO_LARGE, "too large");
}

static void paths(void) {
    TeemLevel *level;
    TeemMaps *maps;
    TeemPath path;
    TeemEstimate estimate;
    TeemPoint from = {0, 1}, to = {4, 1};
    OK(teem_level_from_text(".....\n.....\n##~~#", &level));
    TeemTemplate frog = {.gait = "runner", .jump_height = 1, .jump_distance = 2};
    OK(teem_maps_bake(level, &frog, &maps));
    OK(teem_maps_path(maps, from, to, &path));
    HOLDS(path.count == 3 && path.tiles[2].x == 4 && path.moves[1] == TEEM_MOVE_JUMP);
    teem_path_free(&path);
    teem_path_free(&path);

    OK(teem_level_set_tile(level, (TeemPoint){2, 0}, TEEM_TILE_SOLID));
    OK(teem_level_set_tile(level, (TeemPoint){2, 1}, TEEM_TILE_SOLID));
    FAILS(teem_maps_path(maps, from, to, &path), OUT_OF_DATE, "edited");
    OK(teem_maps_update(maps, level));
    OK(teem_maps_path(maps, from, to, &path));
    HOLDS(path.count == 0 && isinf(path.cost));
    OK(teem_maps_repair(maps, level));
    OK(teem_maps_estimate(maps, from, to, &estimate));
    HOLDS(isinf(estimate.lower));
    FAILS(teem_maps_path(maps, from, (TeemPoint){2, 1}, &path), SOLID, "2,1");
    NEEDS(teem_maps_path(maps, from, to, NULL), "path");
    NEEDS(teem_maps_update(maps, NULL), "level");
    teem_maps_free(maps);

    TeemCost water = {TEEM_TILE_WATER, 3};
    TeemTemplate wader = {.gait = "walker4", .costs = &water, .cost_count = 1};
    OK(teem_maps_bake(level, &wader, &maps));
    OK(teem_maps_path(maps, (TeemPoint){3, 1}, (TeemPoint){2, 2}, &path));
    HOLDS(path.cost == 6);
    teem_path_free(&path);
    teem_maps_free(maps);
    FAILS(teem_maps_bake(level, &(TeemTemplate){.gait = "flier"}, &maps), BAD_ARGUMENT, "flier");
    NEEDS(teem_maps_bake(level, &(TeemTemplate){.cost_count = 1}, &maps), "costs");
    teem_level_free(level);
}

static void crowds(void) {
    TeemLevel *level;
    TeemCrowd *crowd, *restored;
    TeemUnitId id;
    TeemUnit unit;
    TeemBytes bytes;
    size_t count;
    OK(teem_level_from_text("....#", &level));
    OK(teem_crowd_new(level, NULL, &crowd));
    teem_level_free(level);
    FAILS(teem_crowd_add(crowd, HERE, 0, 1, &id), BAD_ARGUMENT, "a radius must be");
    FAILS(teem_crowd_add(crowd, HERE, NAN, 1, &id), BAD_ARGUMENT, "is NaN");
    FAILS(teem_crowd_add(crowd, HERE, 2, 1, &id), NO_ROOM, "no room");
    NEEDS(teem_crowd_add(crowd, HERE, 0.3f, 1, NULL), "id");
    NEEDS(teem_crowd_add_group(crowd, 1, HERE, HERE, 0.3f, 1, NULL), "ids");
    OK(teem_crowd_units(crowd, NULL, 0, &count));
    HOLDS(count == 0);

    OK(teem_crowd_add(crowd, HERE, 0.3f, 1, &id));
    FAILS(teem_crowd_set_target(crowd, id, (TeemVector){4.5f, 0.5f}), SOLID, "is in a wall");
    OK(teem_crowd_set_target(crowd, id, (TeemVector){3.5f, 0.5f}));
    OK(teem_crowd_set_speed(crowd, id, 2));
    OK(teem_crowd_save(crowd, &bytes));
    FAILS(teem_crowd_restore(bytes.data, bytes.count - 1, &restored), BAD_FILE, "damaged");
    OK(teem_crowd_restore(bytes.data, bytes.count, &restored));
    teem_bytes_free(&bytes);
    teem_bytes_free(&bytes);
    OK(teem_crowd_update(restored, 0.5f));
    OK(teem_crowd_unit(restored, id, &unit));
    HOLDS(unit.position.x == 1.5f && unit.velocity.x == 2 && unit.state == TEEM_STATE_MOVING);
    teem_crowd_free(restored);

    OK(teem_crowd_set_tile(crowd, (TeemPoint){2, 0}, TEEM_TILE_SOLID));
    OK(teem_crowd_update(crowd, 0.5f));
    OK(teem_crowd_unit(crowd, id, &unit));
    HOLDS(unit.state == TEEM_STATE_NO_WAY && unit.target.x == 3.5f);
    OK(teem_crowd_stop(crowd, id));
    OK(teem_crowd_units(crowd, &unit, 1, &count));
    HOLDS(count == 1 && unit.state == TEEM_STATE_IDLE);
    NEEDS(teem_crowd_units(crowd, NULL, 1, &count), "units");
    OK(teem_crowd_remove(crowd, id));
    FAILS(teem_crowd_unit(crowd, id, &unit), NO_SUCH_UNIT, "no unit 0");
    teem_crowd_free(crowd);
}

static void null_handles(void) {
    NEEDS(teem_level_from_text(NULL, NULL), "rows");
    NEEDS(teem_level_from_text(".", NULL), "level");
    NEEDS(teem_level_from_tiles(1, 1, NULL, NULL), "tiles");
    NEEDS(teem_level_open(NULL, NULL, NULL, NULL), "path");
    NEEDS(teem_level_bounds(NULL, NULL, NULL), "level");
    NEEDS(teem_level_tile(NULL, HOME, NULL), "level");
    NEEDS(teem_level_set_tile(NULL, HOME, 0), "level");
    NEEDS(teem_level_set_units(NULL, 1, false, HERE), "level");
    NEEDS(teem_level_tile_at(NULL, HERE, NULL), "level");
    NEEDS(teem_level_middle_of(NULL, HOME, NULL), "level");
    NEEDS(teem_maps_bake(NULL, NULL, NULL), "level");
    NEEDS(teem_maps_update(NULL, NULL), "maps");
    NEEDS(teem_maps_repair(NULL, NULL), "maps");
    NEEDS(teem_maps_path(NULL, HOME, HOME, NULL), "maps");
    NEEDS(teem_maps_estimate(NULL, HOME, HOME, NULL), "maps");
    NEEDS(teem_crowd_new(NULL, NULL, NULL), "level");
    NEEDS(teem_crowd_add(NULL, HERE, 1, 1, NULL), "crowd");
    NEEDS(teem_crowd_add_group(NULL, 1, HERE, HERE, 1, 1, NULL), "crowd");
    NEEDS(teem_crowd_remove(NULL, 0), "crowd");
    NEEDS(teem_crowd_set_target(NULL, 0, HERE), "crowd");
    NEEDS(teem_crowd_stop(NULL, 0), "crowd");
    NEEDS(teem_crowd_set_speed(NULL, 0, 1), "crowd");
    NEEDS(teem_crowd_set_tile(NULL, HOME, 0), "crowd");
    NEEDS(teem_crowd_update(NULL, 1), "crowd");
    NEEDS(teem_crowd_unit(NULL, 0, NULL), "crowd");
    NEEDS(teem_crowd_units(NULL, NULL, 0, NULL), "crowd");
    NEEDS(teem_crowd_save(NULL, NULL), "crowd");
    NEEDS(teem_crowd_restore(NULL, 0, NULL), "data");
    teem_level_free(NULL);
    teem_maps_free(NULL);
    teem_path_free(NULL);
    teem_crowd_free(NULL);
    teem_bytes_free(NULL);
}

int main(void) {
    HOLDS(*teem_last_error() == 0);
    levels("level.txt");
    paths();
    crowds();
    null_handles();
    puts("done");
    return 0;
}
