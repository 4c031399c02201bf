/* Finds a path through a door, and then sends a squad along it. */
#include <stdio.h>
#include <stdlib.h>

#include "teem.h"

enum { SQUAD = 12 };

static void check(TeemStatus status) {
    if (status != TEEM_STATUS_OK) {
        fprintf(stderr, "%s\n", teem_last_error());
        exit(1);
    }
}

int main(void) {
    TeemLevel *level;
    check(teem_level_from_text(".....#.....\n"
                               ".....#.....\n"
                               "...........\n"
                               ".....#.....\n", &level));

    TeemMaps *maps;
    TeemPath path;
    TeemEstimate estimate;
    TeemPoint from = {0, 0}, to = {9, 1};
    check(teem_maps_bake(level, NULL, &maps));
    check(teem_maps_estimate(maps, from, to, &estimate));
    check(teem_maps_path(maps, from, to, &path));
    printf("at least %.2f; in fact %.2f, over %zu tiles\n", estimate.lower, path.cost, path.count);

    TeemCrowd *crowd;
    TeemUnitId ids[SQUAD];
    check(teem_crowd_new(level, NULL, &crowd));
    check(teem_crowd_add_group(crowd, SQUAD, (TeemVector){0, 0}, (TeemVector){4, 4}, 0.3f, 3, ids));
    for (int i = 0; i < SQUAD; i++) check(teem_crowd_set_target(crowd, ids[i], (TeemVector){9.5f, 1.5f}));
    for (int frame = 0; frame < 600; frame++) check(teem_crowd_update(crowd, 1.0f / 60));

    TeemUnit units[SQUAD];
    size_t count, arrived = 0;
    check(teem_crowd_units(crowd, units, SQUAD, &count));
    for (size_t i = 0; i < count; i++) arrived += units[i].state == TEEM_STATE_ARRIVED;
    printf("%zu of %zu arrived\n", arrived, count);

    teem_crowd_free(crowd);
    teem_path_free(&path);
    teem_maps_free(maps);
    teem_level_free(level);
    return 0;
}
