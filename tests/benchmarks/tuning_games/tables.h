/* The figures, odds and reach of the practice games. The engine works them all out. */

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(x, most) MAX(MIN(x, most), -(most))

enum { MOST_UNITS = 20, MOST_LIFE = 32, MOST_AP = 8, MOST_BLOWS = 4, ACCESSES = 96, NEVER = 10000 };
enum { SPENT, READY, ACTING, ACTING_MOVED };
/* What a unit on one square can do to another square, in the order of `reach_flags`. */
enum {
    CONTACT = 1, STEP = 2, WALK = 4, RUN = 8, SHOT = 16, WALK_AND_SHOT = 32, COVER = 64,
    CHARGES = 128 | 256, FREE_MOVE_TO = 512, WALK_TO = 1024, RUN_TO = 2048
};
static const float WORTH_DODGING = 0.7f;

typedef struct {
    int level, life, max_ap, recovery, attack_cost, dodge_cost, counter_cost, walk_cost, run_cost;
    int power, toughness, range, run, weapons, mobility;
} Character;
typedef struct { float mean, saving, damage[2][MOST_LIFE]; /* taken, dodged */ } Blow;
typedef struct { int count, blow[MOST_BLOWS]; } Blows;
typedef struct { int count; struct { int cost, blows; } each[MOST_AP]; } Sequences;
typedef struct { float lost, kills; int dodges, known; } Damage;

typedef struct {
    int characters;
    const Character *character;
    const Blow *blow;
    const Blows *blows;
    Damage (*damage)[MOST_LIFE][MOST_BLOWS + 1];
    const Sequences *sequences;
    int *sequences_known;
    int (*find_sequences)(int attacker, int target, int ap, int access);
} Tables;

typedef struct { int squares, stride; const uint16_t *reach; const int (*square)[2]; } Map;
typedef struct { int character, side, at, life, ap, progress; } Unit;
typedef struct { int count, turns_left, go; Unit unit[MOST_UNITS]; } Position;

static Tables tables;
static Map map;

static const Character *card(const Unit *unit) { return &tables.character[unit->character]; }

static const uint16_t *reach_from(const Unit *unit, int at) {
    return map.reach + ((size_t)card(unit)->mobility * map.squares + at) * map.squares;
}

static float inches(int from, int to) {
    int x = map.square[from][0] - map.square[to][0], y = map.square[from][1] - map.square[to][1];
    return sqrtf(x * x + y * y);
}

/* `melee` is 0 to 3 for no move, a walk, a run or no way; `shot` 0 to 2 likewise, with no run. */
static int access_code(int melee, int flags, int shot) {
    return ((melee * 4 + (flags & CHARGES) / 128) * 3 + shot) * 2 + !!(flags & COVER);
}

static const Sequences *sequences(const Unit *unit, const Unit *target, int ap, int access) {
    int pair = unit->character * tables.characters + target->character;
    int *known = &tables.sequences_known[(pair * MOST_AP + ap) * ACCESSES + access];
    if (!*known) *known = tables.find_sequences(unit->character, target->character, ap, access);
    return &tables.sequences[*known];
}

static int dodges_for(const Unit *unit, int ap) {
    return card(unit)->dodge_cost ? ap / card(unit)->dodge_cost : NEVER;
}

/* As `expected_damage`. */
static const Damage *expected_damage(int blows, int life, int dodges) {
    Damage *found = &tables.damage[blows][life][MIN(dodges, MOST_BLOWS)];
    if (found->known) return found;
    float alive[MOST_LIFE] = {0};
    alive[life] = 1;
    for (int n = 0; n < tables.blows[blows].count; n++) {
        const Blow *blow = &tables.blow[tables.blows[blows].blow[n]];
        int dodging = found->dodges < dodges && blow->saving >= WORTH_DODGING;
        float after[MOST_LIFE] = {0};
        found->dodges += dodging;
        for (int left = 1; left <= life; left++)
            for (int amount = 0; alive[left] && amount < left; amount++)
                after[left - amount] += alive[left] * blow->damage[dodging][amount];
        memcpy(alive, after, sizeof alive);
    }
    found->lost = life, found->kills = 1, found->known = 1;
    for (int left = 1; left <= life; left++)
        found->lost -= left * alive[left], found->kills -= alive[left];
    found->kills = MAX(found->kills, 0);
    return found;
}

static int engaged_by(const Position *position, const Unit *unit) {
    const uint16_t *reach = reach_from(unit, unit->at);
    int count = 0;
    for (const Unit *other = position->unit; other < position->unit + position->count; other++)
        count += other->life && other->side != unit->side && reach[other->at] & CONTACT;
    return count;
}
