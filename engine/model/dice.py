"""The d10. Die n of a game is a hash of its secret seed and n."""

from hashlib import blake2b

from engine.model.state import State, replaced

FACES = range(1, 11)


class NeedsDice(Exception):
    """A view has no seed, so it cannot roll. Odds catch this and try every face."""

    def __init__(self, count: int, lowest: bool) -> None:
        super().__init__("a view cannot roll dice")
        self.count, self.lowest = count, lowest


def seed_from(words: object) -> str:
    """A 128-bit seed that is the same for the same words, in any process."""
    return blake2b(str(words).encode(), digest_size=16).hexdigest()


def die(seed: str, number: int) -> int:
    digest = blake2b(f"{seed}:{number}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big") % 10 + 1


def roll(state: State, seat: int, count: int = 1, *, lowest: bool = False) -> tuple[int, ...]:
    """Roll dice for a seat. The caller keeps the highest, or the `lowest`."""
    dice = state.fixed_dice[:count]
    if len(dice) < count:
        if state.seed is None:
            raise NeedsDice(count, lowest)
        dice += tuple([die(state.seed, state.rolled + n) for n in range(len(dice), count)])
    state.fixed_dice = state.fixed_dice[count:]
    state.rolled += count
    state.dice += dice
    luck = state.seats[seat - 1]
    luck = luck._replace(
        dice_rolled=luck.dice_rolled + count, dice_total=luck.dice_total + sum(dice)
    )
    state.seats = replaced(state.seats, seat - 1, luck)
    return dice


def ways(face: int, count: int, *, lowest: bool = False) -> int:
    """In how many of the 10**count rolls this face is the one kept."""
    rank = 11 - face if lowest else face
    return int(rank**count - (rank - 1) ** count)


def chance_to_reach(total: int, bonus: int) -> float:
    """That one die and a bonus come to a total or more."""
    return min(max(11 - total + bonus, 0), 10) / 10
