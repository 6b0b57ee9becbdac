"""The rules in brief, for the help screen. docs/rules.md has them in full."""

from tui.render.glossary import STATES

Topic = tuple[tuple[str, str], ...]
"""Pairs of a term and what it means. One with no term is a paragraph."""

TOPICS: dict[str, Topic] = {
    "The game": (
        ("", "Each player leads a few characters. Wipe out the other sides, or hold the most "
             "character levels when the last turn ends. Every die has ten faces."),
        ("Deploy", "Take turns to set one unit down in your zone."),
        ("Recovery", "From turn 2, units stand ready again and gain action points (AP). Those "
                     "you did not spend are kept, up to the card's maximum."),
        ("Upkeep", "States drop a level. Pay for each lasting effect, or let it go."),
        ("Initiative", "A roll sets the order of play for this turn."),
        ("Action", "Players take turns to activate one ready unit each. It is then spent: it "
                   "can still react, if you left it the AP."),
    ),
    "Reading the board": (
        ("1A", "A ready unit: its seat, then a letter from its name. It is 1a once spent."),
        ("@", "The active unit."),
        ("Underlined", "Engaged."),
        ("? ! >", "Hidden; under a harmful state; open to the action that you have chosen."),
        ("A small bar", "Beside a hurt unit: the lower it is, the less life is left."),
        ("Close-up", "Each unit has its states beside it, and its life and AP under it."),
        ("o : ,", "In reach of a free move; of a walk; of a run."),
        ("Shading, +", "With the threat shown: the denser, the more damage an enemy could deal "
                       "here in this turn. + is a threat in its next."),
        ("XX", "A unit has just been removed here."),
        ("<2 2> ^2 v2", "A unit of seat 2 is off the screen that way."),
    ),
    "Reading a card": (
        ("Level", "Its price in an army, and its worth in the score."),
        ("Attack", "Added to a die, against the target's Defense."),
        ("Damage", "What a hit deals, before the margin and Armor."),
        ("Defense", "The total that an attack must reach."),
        ("Armor", "Taken off the damage of each hit."),
        ("Life", "At 0 the unit leaves the board."),
        ("Resistance", "Added to a die, to throw off an effect."),
        ("Movement", "Inches at a walk, then at a run. A square is an inch."),
        ("AP", "A circle for each point that it can hold, filled for those it has. The number "
               "after + comes back each turn."),
        ("Abilities", "Key, name and cost; K, M or S for Ki, Magical or Subterfuge; what it is "
                      "and when; then what happens to whom. A foe is the enemy that it is aimed "
                      "at, and a zone is the Control Zone."),
        ("In short", "Atk, Dmg, Def and Res are the figures, Eff is the Effect to resist, and "
                     "1/turn a limit. \"hit:\" needs a hit, and \"wound:\" damage. Where a line "
                     "is cut, the full card has the rest."),
    ),
    "Moving": (
        ("", "A unit moves once a turn. Move first and it may go on acting; act first and the "
             "move is the last thing it does."),
        ("Free, 0 AP", 'A walk of 2" or less.'),
        ("Walk, 1 AP", 'Round obstacles, as far as the walk value. A diagonal step is 1.4".'),
        ("Run, 2 AP", "Dead straight, as far as the run value. It pulls up at whatever is in "
                      "the way."),
        ("Engaged", "Next to an enemy, with neither hidden. An engaged unit cannot move or "
                    "shoot."),
        ("Escape, 1 AP", "Roll 6 or more to act as if free for the rest of the activation. You "
                         "may pay to try again."),
    ),
    "Attacking": (
        ("", "Attack + a die hits when it reaches Defense. The target loses Damage, plus the "
             "points you beat it by, less its Armor."),
        ("Example", "Attack 5 rolls 7 against Defense 9: a hit by 3. Damage 4 against Armor 1 "
                    "takes 6 life."),
        ("Attack, 2 AP", "Strike an adjacent enemy, as often as you can pay."),
        ("Charge, 3 AP", "Rush an enemy in sight, straight over open ground, up to the run "
                         "value. Strike at +2, with the better of two dice."),
        ("Shooting", "With a range on its card, a unit attacks anything that it can see that "
                     "far off: -1 at an engaged target, -2 into or through woods."),
    ),
    "Reacting": (
        ("", "The defender chooses before the dice fall, and pays from the AP it has kept."),
        ("Dodge, 1 AP", "Defense gains a die for this attack."),
        ("Counter, 3 AP", "A dodge that, if you come through unhurt, strikes back at -2 at an "
                          "adjacent attacker. That blow can be dodged."),
        ("Orders", "A unit's standing order can answer these prompts for you."),
    ),
    "Terrain and sight": (
        (".  open", "No effect. The only ground that a charge can cross."),
        ("~  rough", "Each step costs double."),
        ("*  woods", "Each step costs double, and shots are at -2."),
        ("=  water", "No way across, but no bar to sight."),
        ("#  wall", "Stops both movement and sight."),
        ("Sight", "Walls and units block it."),
        ("Distance", 'Measured between bases, so neighbours are 0" apart.'),
        ("Control Zone", 'All that lies within 8" of a unit.'),
    ),
    "Hiding and resisting": (
        ("Hidden", "Safe from anything aimed at it, though not from areas. It gives itself "
                   "away when it aims anything at an enemy."),
        ("Seek, 1 AP", "Once a turn, roll 8 or more to expose all hidden enemies in the "
                       "seeker's Control Zone."),
        ("Resist", "Resistance + a die must beat the Effect's number. A tie fails."),
    ),
    "States": (
        ("", "A state's level counts down by one at each Upkeep."),
        *((name.title(), meaning) for name, meaning in STATES.items()),
    ),
    "Special actions": (
        ("", "Each card lists its own, with the AP cost as circles. Where a card and a rule "
             "disagree, the card wins. All but distance attacks work while engaged."),
        ("Reactive", "Used in answer to something, most often an attack."),
        ("Upkeep", "AP paid each turn to keep the effect going."),
        ("Area", "Once the target is hit, all who stand near face the same total, friends too."),
        ("Throw", 'The victim flies 1" for each life lost, and is hurt again by woods, water '
                  "or a wall."),
        ("Not automated", "With the referee's hand on, you pay the cost and carry out the text "
                          "yourself. The computer leaves these alone."),
    ),
    "Armies": (
        ("Points", "Levels and card costs together must fit the agreed limit. Each character "
                   "joins once."),
        ("Faction", "This build takes anyone, so long as Light and Dark do not meet."),
        ("Organization", "This build takes one organization, Light and Dark alike, and may add "
                         "one wanderer or one wanderer team."),
        ("Advantages", "At most one card for each character. Equipment and Power go on a "
                       "character; Plot and Team on the army. Most lie face down until used."),
    ),
    "The full rules": (
        ("Critical", "An attack die of 10 cannot miss, and deals at least 1."),
        ("Counters", "A counterattack can be countered in its turn."),
        ("Gnosis", "A point a turn for each 100 of the limit. Spend one before a roll to throw "
                   "an extra die and keep the best."),
        ("Intercept", 'For 1 AP, a free friend steps up to 2" into the line of a charge or a '
                      "shot, and takes it instead."),
        ("Armies", "A tenth more points, for advantage cards only. One Leader for each 250 "
                   "points and one Agent for each 150; Agents may repeat."),
    ),
}  # fmt: skip
