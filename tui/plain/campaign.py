"""A whole campaign as lines of text: its choices, and its battles through the plain game."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from engine.campaign import offers, words
from engine.campaign.battles import usual_fighters
from engine.campaign.state import Battle, Campaign, Offer
from engine.errors import GameError, NotUnderstood, Refused, suggest
from engine.text import listed, slug
from saves.campaigns import campaign_content
from saves.games import SaveFile
from saves.quick import new_seed
from tui.control.campaign import NO_COPIES, CampaignRun, path_to_resume
from tui.control.profile import PlayerProfile
from tui.control.record import record_when_over
from tui.control.runner import Runner
from tui.plain import campaign_words as lines
from tui.plain.game import PlainGame

T = TypeVar("T")


class PlainCampaign:
    """Takes one command a line. `begin` and `enter` raise GameError; `close` must follow them."""

    def __init__(
        self,
        profile: PlayerProfile,
        name: str,
        say: Callable[[Iterable[str]], None],
        warn: Callable[[str], None],
        seed: int | None = None,
        make_game: Callable[[Runner], PlainGame] | None = None,
    ) -> None:
        """With no name it resumes the campaign played last, unless a seed asks for a new one."""
        self.profile, self.say, self.warn = profile, say, warn
        self._name, self._given_seed = name, seed
        self._seed, self._content = new_seed(seed), campaign_content()
        self._make_game = make_game or self._usual_game
        self._run: CampaignRun | None = None
        self.game: PlainGame | None = None
        self._commands: dict[str, Callable[[list[str]], object]] = {
            "start": self._start,
            "fight": self._fight,
            "take": self._take,
            "pass": self._pass,
            "look": self._look,
            "card": self._card,
            "options": lambda _: self._prompt(),
            "help": lambda _: self.say(lines.HELP),
            "rules": lambda _: self.say(words.RULES),
            "band": lambda _: self.say(lines.band_lines(self._campaign)),
            "route": lambda _: self.say(lines.route_lines(self._content, self._campaign)),
        }

    @property
    def over(self) -> bool:
        return bool(self._run and self._run.campaign.over)

    def begin(self) -> None:
        if path := path_to_resume(self.profile, self._name, self._given_seed):
            self._run = CampaignRun.resume(self.profile, path)
            if self._run.warning:
                self.warn(self._run.warning)
            self._say_standing()
        self._prompt()

    def enter(self, line: str) -> None:
        word, *rest = line.lower().replace(",", " ").split() or [""]
        if self.game and word not in ("band", "route", "rules"):
            if word == "save":
                raise Refused(NO_COPIES)
            self.game.enter(line)
            self.after_battle()
        elif command := self._commands.get("help" if word == "?" else word):
            command(rest)
        else:
            hint = suggest(word, self._commands) or "; type help for the commands"
            raise NotUnderstood(f'"{word[:40]}" is not a command of the campaign{hint}')

    def close(self) -> None:
        if self.game:
            self.game.runner.close()
        if self._run:
            self._run.close()

    @property
    def _started(self) -> CampaignRun:
        if self._run is None:
            raise Refused("the campaign has not begun; type start ORGANIZATION [DIFFICULTY]")
        return self._run

    @property
    def _campaign(self) -> Campaign:
        return self._started.campaign

    def _say_standing(self) -> None:
        self.say([lines.headline(self._started.name, self._campaign)])
        self.say(lines.band_lines(self._campaign))

    def _prompt(self) -> None:
        if self._run is None:
            self.say(lines.start_lines(self._content, self._seed))
        elif self._campaign.phase == "battle":
            self._open_battle()
        else:
            self.say(lines.prompt_lines(self._content, self._campaign))

    def _open_battle(self) -> None:
        runner = self._started.open_battle()
        record_when_over(runner, self.profile.folder, self._not_recorded)
        self.game = self._make_game(runner)
        self.game.begin()
        self.after_battle()

    def _usual_game(self, runner: Runner) -> PlainGame:
        assert isinstance(runner.store, SaveFile)
        return PlainGame(runner, runner.store, self.say, self.warn)

    def _not_recorded(self, error: GameError) -> None:
        self.warn(f"not in your record: {self.profile.told(error)}")

    def after_battle(self) -> None:
        """Move on, if the battle is over."""
        if self.game and self.game.runner.match.state.over:
            self.game.runner.close()
            self.game = None
            self._started.settle()
            self.say(line for line, _ in words.report(self._campaign))
            self._say_standing()
            self._prompt()

    def _start(self, typed: list[str]) -> None:
        if self._run:
            raise Refused("the campaign has begun already")
        levels = {level.id: level for level in self._content.difficulties}
        level = levels[typed.pop() if len(typed) > 1 and typed[-1] in levels else "normal"]
        known = {organization.id: organization for organization in self._content.organizations}
        organization = _find(known, " ".join(typed), "an organization")
        self._run = CampaignRun.start(self.profile, self._name, organization, level, self._seed)
        self._say_standing()
        self._prompt()

    def _fight(self, typed: list[str]) -> None:
        battle = self._battle(typed)
        named = [self._member(word) for word in typed[1:] if word not in ("with", "and")]
        self._started.engage(battle.lane, named or usual_fighters(self._campaign, battle))
        self.say([battle.text])
        self._prompt()

    def _take(self, typed: list[str]) -> None:
        offer, name = self._offer(typed), " ".join(typed[1:])
        if offers.needs_a_member(self._campaign, offer) and not name:
            raise Refused(f"{words.member_question(offer)} Add a letter from `band`")
        self._started.take(offer, self._member(name) if name else None)
        self._say_standing()
        self._prompt()

    def _pass(self, _: list[str]) -> None:
        self._started.decline()
        self._prompt()

    def _look(self, typed: list[str]) -> None:
        if self._campaign.offers:
            self.say(lines.offer_lines(self._campaign, self._offer(typed)))
        else:
            self.say(lines.battle_lines(self._campaign, self._battle(typed)))

    def _card(self, typed: list[str]) -> None:
        member = self._campaign.band[self._member(" ".join(typed))]
        self.say(lines.card_lines(member.card))
        self.say(f"  {line}" for line in words.card_texts((*member.cards, *self._campaign.cards)))

    def _battle(self, typed: list[str]) -> Battle:
        if self._campaign.phase != "route":
            raise Refused("there is no battle to choose now; type options")
        battles = {str(battle.lane + 1): battle for battle in self._campaign.next_battles()}
        return _find(battles, "".join(typed[:1]), "a battle")

    def _offer(self, typed: list[str]) -> Offer:
        offered = {str(number): offer for number, offer in enumerate(self._campaign.offers, 1)}
        if not offered:
            raise Refused("nothing is on offer now; type options")
        return _find(offered, "".join(typed[:1]) or "1" * (len(offered) == 1), "an offer")

    def _member(self, typed: str) -> int:
        """By its letter, or by a part of its name that no other has."""
        band = self._campaign.band
        named = [
            n for n, member in enumerate(band) if f"-{slug(typed)}-" in f"-{slug(member.name)}-"
        ]
        if len(named) == 1:
            return named[0]
        return _find({lines.letter(place): place for place in range(len(band))}, typed, "a member")


def _find(known: Mapping[str, T], typed: str, what: str) -> T:
    if slug(typed) not in known:
        wrong = f', not "{typed[:40]}"' * bool(typed)
        raise NotUnderstood(f"name {what}: {listed(known, 'or')}{wrong}")
    return known[slug(typed)]
