/* Practice games: moves, attacks, dodges and escapes, chosen by the network alone.

   They leave out all else, such as counters, hiding, states, and units that block a line. */

#include "tables.h"
#include "features.h"

typedef struct { float output[NEURONS], bias[NEURONS], weight[FEATURES][NEURONS]; } Network;

/* The positions of a game. `luck` is what chance added to side 0's prospects after each. */
typedef struct {
    int positions, rows, most_positions;
    float (*features)[FEATURES];
    int *sides, *units;
    float *luck;
} Record;

typedef struct {
    float value;
    int unit, from, move_cost, target, blows, cost, escapes;
    int to; /* where it ends, if it moves without attacking */
} Plan;

static const Network *networks[2];
static Record *record;
static float noise;

static float chance(void) { return drand48(); }

static int lead_of(const Position *position, int *over) {
    int levels[2] = {0}, left[2] = {0}, acting = 0;
    for (const Unit *unit = position->unit; unit < position->unit + position->count; unit++)
        if (unit->life)
            levels[unit->side] += card(unit)->level, left[unit->side]++, acting |= unit->progress;
    *over = !left[0] || !left[1] || !(position->turns_left || acting);
    return levels[0] - levels[1];
}

typedef float Eight __attribute__((vector_size(32), aligned(4), may_alias));

static inline void add_inputs(float *to, const float *from, const Network *network,
                              const float *features, int first, int last) {
    Eight sums[NEURONS / 8];
    for (int part = 0; part < NEURONS / 8; part++) sums[part] = ((const Eight *)from)[part];
    for (int n = first; n < last; n++)
        for (int part = 0; part < NEURONS / 8; part++)
            sums[part] += features[n] * ((const Eight *)network->weight[n])[part];
    for (int part = 0; part < NEURONS / 8; part++) ((Eight *)to)[part] = sums[part];
}

/* A side's chance to win, by its own network. */
static float prospects(const Position *position, int side) {
    int over, lead = lead_of(position, &over), sides[MOST_UNITS];
    float odds = 0, rows[MOST_UNITS][FEATURES], shared[NEURONS], inputs[NEURONS];
    if (over) odds = WIN * ((lead > 0) - (lead < 0)) + CLAMP(lead, 150) / (float)LEAD_STEP;
    const Network *network = networks[side];
    for (int row = 0, count = over ? 0 : put_features(position, rows, sides); row < count; row++) {
        if (!row || sides[row] != sides[row - 1])
            add_inputs(shared, network->bias, network, rows[row], 0, SHARED);
        add_inputs(inputs, shared, network, rows[row], SHARED, FEATURES);
        float value = network->output[0] * MIN(inputs[0], 0); /* the first neuron is linear */
        for (int n = 0; n < NEURONS; n++) value += network->output[n] * MAX(inputs[n], 0);
        odds += sides[row] ? -value : value;
    }
    return 1 / (1 + expf(CLAMP(side ? odds : -odds, 12)));
}

static void note(const Position *position) {
    int over;
    lead_of(position, &over);
    if (over || !record || record->positions == record->most_positions) return;
    int rows = put_features(position, record->features + record->rows, record->sides + record->rows);
    record->rows += record->units[record->positions] = rows;
    record->luck[record->positions++] = 0;
}

static void note_luck(int side, float gain) {
    if (record && record->positions) record->luck[record->positions - 1] += side ? -gain : gain;
}

static int is_free(const Position *position, int at) {
    for (int n = 0; n < position->count; n++)
        if (position->unit[n].life && position->unit[n].at == at) return 0;
    return 1;
}

/* As `Outlook.after_plan`. */
static void weigh(const Position *position, Plan plan, Plan *best) {
    Position after = *position;
    Unit *unit = &after.unit[plan.unit];
    unit->at = plan.to, unit->ap -= plan.move_cost + plan.cost, unit->progress = SPENT;
    after.go = unit->side;
    if (plan.blows) {
        Unit *target = &after.unit[plan.target];
        int life = target->life;
        const Damage *damage = expected_damage(plan.blows, life, dodges_for(target, target->ap));
        float kills = damage->kills < 0.01f ? 0 : damage->kills > 0.99f ? 1 : damage->kills;
        target->life = 0;
        plan.value = kills ? kills * prospects(&after, unit->side) : 0;
        if (kills < 1) {
            target->life = (life - damage->lost) / (1 - damage->kills) + 0.5f;
            target->ap -= damage->dodges * card(target)->dodge_cost;
            plan.value += (1 - kills) * prospects(&after, unit->side);
        }
    } else {
        plan.value = prospects(&after, unit->side);
    }
    plan.value += noise * plan.value * (1 - plan.value) * (chance() + chance() - 1);
    if (plan.value > best->value) *best = plan;
}

static void weigh_attacks(const Position *position, Plan plan, int access, Plan *best) {
    const Unit *unit = &position->unit[plan.unit];
    const Sequences *open =
        sequences(unit, &position->unit[plan.target], unit->ap - plan.move_cost, access);
    for (int n = 0; n < open->count; n++) {
        plan.cost = open->each[n].cost, plan.blows = open->each[n].blows;
        weigh(position, plan, best);
    }
}

/* From a square, on one target or, with -1, on each. */
static void weigh_attacks_from(const Position *position, Plan plan, int free, int only, Plan *best) {
    Unit moved = position->unit[plan.unit];
    moved.at = plan.from;
    free = free || !engaged_by(position, &moved);
    for (plan.target = 0; plan.target < position->count; plan.target++) {
        const Unit *target = &position->unit[plan.target];
        if (!target->life || target->side == moved.side || (only >= 0 && only != plan.target))
            continue;
        int flags = reach_from(&moved, moved.at)[target->at];
        if (flags & CONTACT) weigh_attacks(position, plan, access_code(0, 0, 2), best);
        else if (flags & SHOT && free)
            weigh_attacks(position, plan, access_code(3, flags & COVER, 0), best);
    }
}

static int move_cost(const Unit *unit, int flags) {
    if (flags & FREE_MOVE_TO) return 0;
    return flags & WALK_TO ? card(unit)->walk_cost : flags & RUN_TO ? card(unit)->run_cost : NEVER;
}

/* A few squares by chance for each cost of a move, and the cheapest beside each enemy. */
static void weigh_moves(const Position *position, Plan plan, Plan *best) {
    static const int TRIED[] = {3, 9, 3};
    const Unit *unit = &position->unit[plan.unit];
    const uint16_t *reach = reach_from(unit, unit->at);
    int paid = plan.move_cost, ap = unit->ap - paid, fresh = unit->progress == READY;
    int squares[3][map.squares], count[3] = {0};
    for (int at = 0; at < map.squares; at++) {
        int cost = reach[at] >= FREE_MOVE_TO ? move_cost(unit, reach[at]) : NEVER;
        if (cost <= MIN(ap, 2)) squares[cost][count[cost]++] = at;
    }
    for (int cost = 0; cost < 3; cost++)
        for (int n = 0; count[cost] && n < TRIED[cost]; n++) {
            plan.from = plan.to = squares[cost][lrand48() % count[cost]];
            if (!is_free(position, plan.to)) continue;
            plan.move_cost = paid + cost;
            weigh(position, plan, best);
            if (fresh && card(unit)->range && n < 3) weigh_attacks_from(position, plan, 0, -1, best);
        }
    for (int number = 0; fresh && number < position->count; number++) {
        const Unit *target = &position->unit[number];
        if (!target->life || target->side == unit->side || reach[target->at] & CONTACT) continue;
        int walk_to = -1, charge_to = -1;
        float cheapest = ap + 1, nearest = NEVER;
        for (int n = 0; n < 9; n++) {
            int at = target->at + (n / 3 - 1) * map.stride + n % 3 - 1;
            if (at < 0 || at >= map.squares || !is_free(position, at)) continue;
            if (!(reach_from(target, target->at)[at] & CONTACT)) continue;
            float cost = move_cost(unit, reach[at]) + 0.9f * chance(), gap = inches(unit->at, at);
            if (cost < cheapest) cheapest = cost, walk_to = at;
            if (reach[at] >= FREE_MOVE_TO && gap < nearest) nearest = gap, charge_to = at;
        }
        plan.target = number;
        if (walk_to >= 0) {
            plan.from = plan.to = walk_to, plan.move_cost = paid + (int)cheapest;
            weigh(position, plan, best);
            weigh_attacks_from(position, plan, 0, number, best);
        }
        if (charge_to >= 0 && reach[target->at] & CHARGES) {
            plan.from = plan.to = charge_to, plan.move_cost = paid;
            weigh_attacks(position, plan, access_code(3, reach[target->at] & CHARGES, 2), best);
        }
    }
}

static Plan best_plan(const Position *position, int number, int escaped) {
    const Unit *unit = &position->unit[number];
    Plan stay = {.unit = number, .from = unit->at, .to = unit->at}, best = {.value = -1};
    int free = escaped || !engaged_by(position, unit);
    weigh(position, stay, &best);
    weigh_attacks_from(position, stay, free, -1, &best);
    if (unit->progress == ACTING_MOVED) return best;
    if (free) {
        weigh_moves(position, stay, &best);
    } else if (unit->ap && chance() < 0.5f) { /* it seldom pays, so it is not always weighed */
        Position paid = *position;
        paid.unit[number].ap--;
        Plan stuck = {.value = -1}, away = best_plan(&paid, number, 1);
        weigh(&paid, stay, &stuck);
        weigh_attacks_from(&paid, stay, 0, -1, &stuck);
        stay.value = (stuck.value + away.value) / 2, stay.escapes = 1;
        if (stay.value > best.value) best = stay;
    }
    return best;
}

/* The target dodges if its side's prospects are better for it. */
static void strike(Position *position, Unit *target, const Blow *blow) {
    int life = target->life, cost = card(target)->dodge_cost, held = target->ap;
    int answers = 1 + (held >= cost && blow->saving > 0);
    float after[2][MOST_LIFE], expected[2] = {0};
    for (int dodges = 0; dodges < answers; dodges++) {
        target->ap = held - dodges * cost;
        for (int amount = 0; amount < MOST_LIFE; amount++) {
            if (!blow->damage[dodges][amount]) continue;
            target->life = MAX(life - amount, 0);
            after[dodges][amount] = prospects(position, target->side);
            expected[dodges] += blow->damage[dodges][amount] * after[dodges][amount];
        }
    }
    int dodges = expected[1] > expected[0], amount = 0;
    float roll = chance();
    for (int each = 0; each < MOST_LIFE && roll >= 0; each++)
        if (blow->damage[dodges][each]) amount = each, roll -= blow->damage[dodges][each];
    target->ap = held - dodges * cost, target->life = MAX(life - amount, 0);
    note_luck(target->side, after[dodges][amount] - expected[dodges]);
}

static void activate(Position *position, Plan plan) {
    Unit *unit = &position->unit[plan.unit];
    int escaped = 0, over = 0, basic = card(unit)->attack_cost;
    position->go = unit->side;
    for (;; plan = best_plan(position, plan.unit, escaped)) {
        if (plan.escapes) {
            unit->ap--, escaped = chance() < 0.5f;
            continue;
        }
        int acting = plan.to != unit->at || unit->progress == ACTING_MOVED ? ACTING_MOVED : ACTING;
        int most = unit->ap - plan.move_cost - 1, left = unit->ap - plan.move_cost - plan.cost;
        unit->at = plan.to, unit->ap = left;
        if (!plan.blows) break;
        const Blows *blows = &tables.blows[plan.blows];
        Unit *target = &position->unit[plan.target];
        for (int n = 0; n < blows->count && target->life; n++) {
            unit->ap = MAX(MIN(left + basic * (blows->count - 1 - n), most), left);
            unit->progress = unit->ap >= basic ? acting : SPENT;
            strike(position, target, &tables.blow[blows->blow[n]]);
            if (unit->progress) note(position);
        }
        lead_of(position, &over);
        if (over) break;
        unit->progress = acting;
    }
    unit->progress = SPENT;
    note(position);
}

void set_up(const Tables *all, const Map *played_on) { tables = *all, map = *played_on; }

int features_of(const Position *position, float (*rows)[FEATURES]) {
    int sides[MOST_UNITS];
    return put_features(position, rows, sides);
}

/* Returns side 0's lead at the end. `spread` is the chance added to the log odds of each plan. */
int play(Position *position, const Network *first, const Network *second, Record *kept,
         float spread, long seed) {
    networks[0] = first, networks[1] = second, record = kept, noise = spread;
    srand48(seed);
    for (int side = lrand48() % 2, passes = 0, over;; side = !side) {
        int lead = lead_of(position, &over);
        if (over) return lead;
        Plan best = {.value = -1};
        for (int n = 0; n < position->count; n++) {
            const Unit *unit = &position->unit[n];
            if (!unit->life || unit->side != side || !unit->progress) continue;
            Plan plan = best_plan(position, n, 0);
            if (plan.value > best.value) best = plan;
        }
        passes = best.value < 0 ? passes + 1 : 0;
        if (!passes) activate(position, best);
        if (passes < 2) continue;
        for (Unit *unit = position->unit; unit < position->unit + position->count; unit++)
            unit->ap = recovered(unit, unit->ap), unit->progress = READY;
        position->turns_left--, passes = 0, side = lrand48() % 2;
    }
}
