"""Plays one effect of a card in a position worked out from the card's own data.

The user U has a friend F beside it, an enemy e to the east, and a bystander b beside that enemy.
Z and z stand far off, so that no removal ends the game. Every die is a 7.
"""

from msgspec.structs import replace

from engine.board.squares import Square
from engine.cards import vocabulary as v
from engine.cards.abilities import Ability, Condition
from engine.cards.characters import Advantage
from engine.game import advance, begin
from engine.model.commands import Command
from engine.model.steps import AskAction, AskActivate, AskChoice, AskOffer, AskPlace, AskUpkeep
from engine.play.invariants import check_position
from engine.rules.activation import is_ready
from engine.text import slug
from tests.helpers import Game, character, unit

WIDTH, HEIGHT, HOME = 64, 13, Square(18, 7)
# Roomy figures, so that nothing is capped and no tuning of a character's own can matter.
FIGURES = {"attack": 8, "damage": 4, "defense": 9, "armor": 0, "life": 90, "max_ap": 20}
EXTRA = {**FIGURES, "armor": 4, "resistance": 4, "range": 30}
INCOMING = ("attacked", "dodged", "damaged", "removed", "friend-removed")
OUTGOING = ("hit", "miss", "damage", "kill", "enemy-removed")
KIND_OF = {"melee": "attack", "ranged": "distance-attack", "charge": "charge"}


class Stage:
    def __init__(self, card, ability, effect, option=None, *, without=False, watch=None):
        """`without` leaves the effect off the card, and `watch` is called after every step."""
        self.ability, self.effect, self.option = ability, effect, option
        self.watch = watch or (lambda stage: None)
        self.conditions = [when for when in (ability.when, effect.when) if when]
        self.tags = [tag for when in self.conditions for tag in when.attack]
        self.mode = next((mode for mode in ("ranged", "charge") if mode in self.tags), "melee")
        self.moment = effect.on if ability.kind == "passive" else ability.trigger
        if ability.kind in ("dodge", "counter"):
            self.moment = "attacked"
        helps = ability.target in ("friend", "other-friend") or self.moment == "friend-removed"
        self.other = "F" if helps else "e"
        self.subject = self._subject()
        self.spent = ability.spend.most if ability.spend else 0
        self.gap = self._gap()
        self.destination = None
        self.card = _stripped(card, ability, effect) if without else card
        self.game = self._set_up()
        self.watch(self)
        self._perform()

    def __getitem__(self, letter):
        return self.game[letter]

    @property
    def state(self):
        return self.game.state

    def _subject(self):
        if self.effect.do == "blast":
            return "b"
        if self.effect.to in ("friends", "other-friends", "army"):
            return "U" if self.moment == "friend-removed" else "F"
        return {"self": "U", "target": self.other}.get(self.effect.to, "e")

    def _tests(self, letter):
        """What the card asks of this unit."""
        ability, effect = self.ability, self.effect
        when, own = ability.when or Condition(), effect.when or Condition()
        holder, opponent = ("U", self.other)
        if effect.standing:
            holder, opponent = self.subject, "U" if self.subject == "e" else "e"
        asked = [
            ("U", ability.only), ("U", getattr(self.card, "only", None)), ("U", when.user),
            ("e" if self.moment == "attacked" else self.other, when.other),
            (self.subject, effect.only), (holder, own.user), (opponent, own.other),
        ]  # fmt: skip
        return [test for who, test in asked if test and who == letter]

    def _gap(self):
        """The inches between U and e."""
        ability, effect = self.ability, self.effect
        beyond = [when.beyond + 1 for when in self.conditions if when.beyond is not None]
        if beyond:
            return max(beyond)
        if effect.do == "pull" and effect.around != "target":
            return min(effect.amount, ability.range or effect.within or 8)
        contact = (
            ability.kind == "attack"
            or (self.mode == "melee" and self.moment in INCOMING + OUTGOING)
            or 0 in (ability.range, *(when.within for when in self.conditions))
            or (effect.within == 0 and effect.around != "target")
            or any(w.user and "engaged" in w.user.status for w in self.conditions)
            or any("attack" in when.after for when in self.conditions)
        )
        return 0 if contact else 1

    def _set_up(self):
        east = HOME.column + self.gap + 1
        places = {
            HOME: "U", (HOME.column, HOME.row - 1): "F", (east, HOME.row): "e",
            (east, HOME.row + 1): "b", (0, 0): "Z", (WIDTH - 1, 0): "z",
        }  # fmt: skip
        rows = ("".join(places.get((x, y), ".") for x in range(WIDTH)) for y in range(HEIGHT))
        on_army = isinstance(self.card, Advantage) and self.card.on_army
        game = Game(
            "\n".join(rows),
            dice=[7] * 60,
            first=2 if self.moment in INCOMING else 1,
            army_cards={1: [self.card] * on_army},
            **{letter: self._unit(letter) for letter in places.values()},
        )
        for letter in "UFe":
            asked = {status for test in self._tests(letter) for status in test.status}
            game[letter].spent, game[letter].moved = "spent" in asked, "moved" in asked
        return game

    def _unit(self, letter):
        effect, spend = self.effect, self.ability.spend
        card = character(letter, **EXTRA)
        placed = {"ap": 10, "life": 50, "states": {}, "tokens": {}}
        if letter == "U" and not isinstance(self.card, Advantage):
            card = replace(self.card, **FIGURES)
        elif letter == "U" and not self.card.on_army:
            placed["cards"] = [self.card]
        if letter == "U" and spend and spend.what not in ("ap", "life"):
            placed["tokens"][slug(spend.what)] = spend.most
        if letter == "e":
            card = self._enemy(card)
        if letter == "Z":  # or equal dice would tie every initiative roll
            card = replace(card, innate=("initiative",))
        if letter == self.subject and effect.do == "cure":
            placed["states"][v.states_in(effect.state)[0]] = 3
        placed["hidden"] = letter == self.subject and effect.do == "reveal"
        doomed = {"kill": "e", "enemy-removed": "e", "removed": "U", "friend-removed": "F"}
        if letter in (doomed.get(self.moment), doomed.get(effect.on)):
            placed["life"] = 1
        for test in self._tests(letter):
            card = _fitted(card, placed, test)
        return unit(card, **placed)

    def _enemy(self, card):
        """It is missed, is dodged or breaks through, as the effect needs."""
        if self.effect.on == "miss":
            card = replace(card, defense=60)
        if self.effect.on == "damaged":
            card = replace(card, attack=20)
        elif self.ability.kind in ("dodge", "counter") or self.moment == "dodged":
            card = replace(card, attack=0)
        kind = next((tag for tag in self.tags if tag in ("ki", "magical", "subterfuge")), "ki")
        reach = 30 if self.mode == "ranged" else None
        strike = Ability(name="Strike", kind=KIND_OF[self.mode], type=kind, cost=1, range=reach)
        return replace(card, abilities=(strike,))

    def _perform(self):
        for when in self.conditions:
            while self.state.turn < (when.from_turn or 0):
                self.next_turn()
        if self.moment in INCOMING:
            self._be_attacked()
        elif self.moment in ("recovery", "upkeep"):
            self.next_turn()
        elif self.moment not in ("use", "start"):
            self._activate("U")
            self._lead_up(self.ability)
            if self.moment is None:
                self.do(self._use(self.ability))
            elif self.moment in OUTGOING:
                self._basic("charge" if self.mode == "charge" else "attack")
        self._settle()

    def _activate(self, letter):
        if self.state.pending.seat != self[letter].seat:
            self.do(Command("activate", self["z" if letter == "U" else "Z"].id))
            self.do(Command("end"))
        self.do(Command("activate", self[letter].id))

    def _be_attacked(self):
        self._activate("e")
        self.do(Command("use", self["F" if self.other == "F" else "U"].id, name="strike"))
        if self.ability.kind != "passive" and self.moment == "attacked":
            self.do(self._use(self.ability))
        elif self.moment == "dodged":
            self.do(Command("dodge"))

    def _lead_up(self, ability):
        """Whatever the ability must come right after."""
        if not (ability.when and (ability.when.after or ability.when.after_hit)):
            return
        name = slug(next(iter(ability.when.after), "attack"))
        earlier = next((a for a in self.card.abilities if a.id == name), None)
        if earlier:
            self._lead_up(earlier)
            self.do(self._use(earlier))
        else:
            self._basic(name)
        self._settle()

    def _basic(self, verb):
        if verb in ("walk", "run"):
            self.do(Command(verb, square=Square(HOME.column - 3, HOME.row)))
        else:
            self.do(Command(verb, self["e"].id))

    def _use(self, ability):
        spent = ability.spend.most if ability.spend else None
        command = Command("use", name=ability.id, amount=spent, user=self["U"].id)
        if ability.target == "self":
            return command
        if ability.target != "square":
            return command._replace(target=self[self.other].id)
        if moves := [e for e in ability.effects if e.do in ("move", "teleport")]:
            return command._replace(square=self._away("U", moves[0].amount))
        column, row = self["e"].at
        return command._replace(square=Square(column, row - (self.effect.within or 0)))

    def _away(self, letter, inches):
        column, row = self[letter].at
        self.destination = Square(column + (inches if letter == "e" else -inches), row)
        return self.destination

    def do(self, command):
        self.game.state = begin(self.state, command)
        while advance(self.state):
            self.watch(self)
        self.game.events += self.state.events
        check_position(self.state)

    def _settle(self):
        while not isinstance(self.state.pending, AskAction | AskActivate):
            self.do(self._answer())

    def next_turn(self):
        turn = self.state.turn
        while self.state.turn == turn:
            self.do(self._answer())
        self._settle()

    def _answer(self):
        match self.state.pending:
            case AskActivate(seat=seat):
                ready = (u for u in self.state.units if u.seat == seat and is_ready(u))
                return Command("activate", next(ready).id)
            case AskAction():
                return Command("end")
            case AskUpkeep():
                return Command("keep")
            case AskChoice():
                return Command("choose", name=slug(self.option) if self.option else "1")
            case AskOffer(use=use) if use.ability.id == self.ability.id:
                return self._use(self.ability)
            case AskPlace(effect=effect) if effect == self.effect:
                return Command("place", square=self._away(self.subject, effect.amount))
        return Command("pass")


def _fitted(card, placed, test):
    """The card changed to pass a test; what depends on the position goes into `placed`."""
    changes = {
        "faction": next(iter(test.faction), None),
        "classes": test.classes,
        "organization": next(iter(test.organization), None),
        "id": next(iter(test.character), None),
        "level": test.level_at_least or test.level_at_most,
    }
    if life := test.life_at_most or test.life_at_least:
        placed["life"] = life
    if "below-half" in test.status:
        placed["life"] = (card.life - 1) // 2
    if "hurt" in test.not_status:
        placed["life"] = card.life
    if test.tokens:
        placed["tokens"][slug(test.tokens)] = test.tokens_at_least
    placed["hidden"] |= "hidden" in test.status
    placed["states"] |= {status: 3 for status in test.status if status in v.STATES}
    return card if card.passes(test) else replace(card, **{k: x for k, x in changes.items() if x})


def _stripped(card, ability, effect):
    def rest(effects):
        return tuple(
            replace(e, options=tuple(replace(o, effects=rest(o.effects)) for o in e.options))
            for e in effects
            if e is not effect
        )

    lesser = replace(ability, effects=rest(ability.effects))
    return replace(card, abilities=tuple(lesser if a is ability else a for a in card.abilities))
