/* engine/ai/position_features.py again, for speed. `check_features` holds the two together. */

enum { SHARED = 22, FEATURES = 80 };

typedef struct { float gain, kills, bare; int left; const Blows *blows; } Threat;
typedef struct { Threat each[MOST_UNITS]; int count; } Threats;

static float size_of(const Unit *unit) { return MIN(card(unit)->level, 100) / 40.f; }

static int recovered(const Unit *unit, int ap) {
    return MIN(ap + card(unit)->recovery, card(unit)->max_ap);
}

static int next_ap(const Unit *unit) {
    return recovered(unit, unit->progress ? MIN(unit->ap, 1) : unit->ap);
}

static void add_threat(const Unit *unit, int ap, int access, const Unit *target, int dodge_ap,
                       Threats *made, Threats *faced) {
    const Sequences *open = sequences(unit, target, ap, access);
    if (!open->count) return;
    int blows = open->each[open->count - 1].blows;
    const Damage *damage = expected_damage(blows, target->life, dodges_for(target, dodge_ap));
    Threat threat = {size_of(target) * (damage->lost / card(target)->life + damage->kills),
                     damage->kills, 0, ap - open->each[open->count - 1].cost, &tables.blows[blows]};
    for (int n = 0; n < threat.blows->count; n++)
        threat.bare += tables.blow[threat.blows->blow[n]].mean;
    made->each[made->count++] = faced->each[faced->count++] = threat;
}

#define PUT(out, ...) do { \
    const float values[] = {__VA_ARGS__}; \
    memcpy(out, values, sizeof values); \
    out += sizeof values / sizeof *values; \
} while (0)

static float *put_condition(float *out, const Unit *unit) {
    const Character *c = card(unit);
    int life = unit->life, ap = unit->ap, ready = unit->progress == READY;
    float size = size_of(unit), health = (float)life / c->life, later = recovered(unit, ap);
    PUT(out, size, size * health, health, MIN(life, 24) / 12.f, 4.f / (life + 3), MIN(ap, 6) / 4.f,
        ap >= c->dodge_cost, ap >= 2 * c->dodge_cost, ap >= c->counter_cost, MIN(later, 6) / 4,
        later >= 4, ap + c->recovery > c->max_ap, size * MIN(later, 6) / 4, ready,
        ready * MIN(ap, 6) / 4.f, unit->progress == ACTING, unit->progress >= ACTING,
        MAX(MIN(c->recovery, 5), 2) - 3, c->dodge_cost == NEVER, CLAMP((c->power - 9) / 3.f, 2),
        CLAMP((c->toughness - 10) / 3.f, 2), MIN(c->range, 20) / 12.f, MIN(c->run, 20) / 12.f,
        MIN(c->weapons - 2, 4) / 2.f);
    return out;
}

static float *put_danger(float *out, const Unit *unit, int ap, const Threats *threats) {
    if (!threats->count) return (float *)memset(out, 0, 8 * sizeof *out) + 8;
    float savings[MOST_UNITS * MOST_BLOWS], lost = 0, worst = 0, size = size_of(unit);
    int count = 0;
    for (const Threat *threat = threats->each; threat < threats->each + threats->count; threat++) {
        lost += threat->bare, worst = MAX(worst, threat->gain);
        for (int n = 0; n < threat->blows->count; n++) {
            float saving = tables.blow[threat->blows->blow[n]].saving;
            if (saving < WORTH_DODGING) continue;
            int place = count++;
            for (; place && savings[place - 1] < saving; place--)
                savings[place] = savings[place - 1];
            savings[place] = saving;
        }
    }
    int dodges = MIN(dodges_for(unit, ap), count);
    for (int n = 0; n < dodges; n++) lost -= savings[n];
    float spread = 0.7f * sqrtf(MAX(lost, 0)) + 0.3f;
    float removed = 1 / (1 + expf(MIN((unit->life - 0.5f - lost) / spread, 30)));
    PUT(out, 1, MIN(threats->count, 4) / 2.f, size * MIN(lost, unit->life) / card(unit)->life,
        removed, size * removed, worst, MIN(dodges, 4) / 2.f, MIN(count - dodges, 4) / 2.f);
    return out;
}

static float *put_chances(float *out, const Threats *threats, float *best_of_side) {
    if (!threats->count) return (float *)memset(out, 0, 6 * sizeof *out) + 6;
    const Threat *best = threats->each;
    float bare = 0;
    for (const Threat *threat = best; threat < threats->each + threats->count; threat++) {
        bare = MAX(bare, threat->bare);
        if (threat->gain > best->gain) best = threat;
    }
    *best_of_side = MAX(*best_of_side, best->gain);
    PUT(out, 1, MIN(threats->count, 4) / 2.f, best->gain, best->kills, best->left > 0,
        MIN(bare, 16) / 8);
    return out;
}

typedef struct { int units, ready, levels; float strength, best[2]; } SideTotals;

static void put_shared(float *out, const Position *position, int side, const SideTotals *sides) {
    const SideTotals *own = &sides[side], *foes = &sides[!side];
    int ready = own->ready, waiting = foes->ready, had_the_go = position->go == side;
    int lead = own->levels - foes->levels, ahead = (lead > 0) - (lead < 0);
    float share = (own->strength - foes->strength) / (own->strength + foes->strength);
    float late = 1.f / (1 + position->turns_left);
    PUT(out, ready && !(had_the_go && waiting),
        ready > waiting || (ready == waiting && ready && had_the_go), MIN(ready, 4) / 3.f,
        MIN(waiting, 4) / 3.f, !waiting, !ready, CLAMP(ready - waiting, 2) / 2.f, 1.f / own->units,
        1.f / foes->units, CLAMP(own->units - foes->units, 2) / 2.f, 2 * share, 2 * fabsf(share),
        late, MIN(position->turns_left, 9) / 9.f, !position->turns_left, ahead, ahead * late,
        CLAMP(lead, 60) / 40.f, own->best[0], own->best[1], foes->best[0], foes->best[1]);
}

/* A row for each unit that is left. Returns how many. */
static int put_features(const Position *position, float (*rows)[FEATURES], int *row_sides) {
    static Threats made[MOST_UNITS][2], faced[MOST_UNITS][2]; /* this turn and the next */
    const Unit *units[MOST_UNITS];
    SideTotals sides[2] = {0};
    int count = 0, engaged[MOST_UNITS], nearest[MOST_UNITS], apart[MOST_UNITS];
    for (const Unit *unit = position->unit; unit < position->unit + position->count; unit++) {
        if (!unit->life) continue;
        SideTotals *side = &sides[unit->side];
        side->units++, side->ready += unit->progress == READY, side->levels += card(unit)->level;
        side->strength += (card(unit)->level + 5) * (0.8f + (float)unit->life / card(unit)->life);
        for (int n = 0; n < 2; n++) made[count][n].count = faced[count][n].count = 0;
        units[count++] = unit;
    }
    for (int a = 0; a < count; a++) {
        const Unit *unit = units[a];
        const uint16_t *reach = reach_from(unit, unit->at);
        engaged[a] = engaged_by(position, unit);
        nearest[a] = 24, apart[a] = sides[unit->side].units > 1 ? 12 : 0;
        for (int b = 0; b < count; b++) {
            const Unit *other = units[b];
            int gap = inches(unit->at, other->at) + 0.5f, flags = reach[other->at];
            if (other->side == unit->side) {
                if (a != b) apart[a] = MIN(apart[a], gap);
                continue;
            }
            nearest[a] = MIN(nearest[a], gap);
            int later = access_code(0, 0, 2), now = later;
            if (!(flags & CONTACT)) {
                if (engaged[a] || !(flags & (WALK | RUN | CHARGES | WALK_AND_SHOT))) continue;
                int melee = flags & STEP ? 0 : flags & WALK ? 1 : flags & RUN ? 2 : 3;
                int shot = flags & SHOT ? 0 : flags & WALK_AND_SHOT ? 1 : 2;
                now = later = access_code(melee, flags, shot);
                if (unit->progress >= ACTING) now = access_code(3, flags & COVER, shot ? 2 : 0);
            }
            if (unit->progress)
                add_threat(unit, unit->ap, now, other, other->ap, &made[a][0], &faced[b][0]);
            add_threat(unit, next_ap(unit), later, other, next_ap(other), &made[a][1], &faced[b][1]);
        }
    }
    for (int a = 0; a < count; a++) {
        const Unit *unit = units[a];
        int lead = sides[unit->side].levels - sides[!unit->side].levels;
        float *out = put_condition(rows[a] + SHARED, unit);
        out = put_danger(out, unit, unit->ap, &faced[a][0]);
        out = put_danger(out, unit, next_ap(unit), &faced[a][1]);
        for (int n = 0; n < 2; n++) out = put_chances(out, &made[a][n], &sides[unit->side].best[n]);
        PUT(out, nearest[a] / 12.f, MIN(nearest[a], 6) / 6.f, engaged[a] > 0, engaged[a] > 1,
            apart[a] / 6.f, (0 <= lead && lead <= card(unit)->level) / (1.f + position->turns_left));
        row_sides[a] = unit->side;
    }
    float shared[2][SHARED];
    for (int side = 0; side < 2; side++) put_shared(shared[side], position, side, sides);
    for (int a = 0; a < count; a++) memcpy(rows[a], shared[row_sides[a]], sizeof *shared);
    return count;
}
