"""A campaign in the plain mode, and how it is kept on the disk."""

import io

import pytest
from msgspec.structs import replace

from engine.campaign.band import BandMember
from engine.cards.abilities import Ability
from engine.errors import GameError
from saves import files
from saves.campaigns import campaign_info, list_campaigns, read_campaign
from saves.errors import FileError
from saves.games import read_save
from saves.locks import InUse
from saves.record import CampaignCount, read_record
from tests.campaigning import CONTENT, fight, fresh
from tests.helpers import character
from tui.cli.main import main
from tui.control.campaign import CampaignRun, abandon
from tui.control.profile import PlayerProfile
from tui.plain.campaign import PlainCampaign
from tui.plain.campaign_words import card_lines


@pytest.fixture
def play(monkeypatch, capsys):
    def run(script, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO(script.replace("; ", "\n") + "\n"))
        status = main(["campaign", *arguments, "--plain"])
        return status, *capsys.readouterr()

    return run


def started(name="run"):
    first = fresh(0)
    return CampaignRun.start(
        PlayerProfile(), name, first.organization, CONTENT.difficulties[0], "s"
    )


def test_a_campaign_is_played_to_its_end_and_recorded(play, home):
    script = "start azur alliance hard; look 1; route; fight 1 with a b; concede; "
    script += "look 1; take 1; card d; fight 2; concede"
    status, out, err = play(script, "My Run", "--seed", "3")
    assert (status, err) == (0, "")
    assert "Campaign my-run (Azur Alliance, hard): battle 2 of 7, morale 1." in out
    assert out.endswith("The campaign is lost, with 0 of 2 battles won.\n")
    record = read_record(home)
    assert record.campaigns == (
        CampaignCount(organization="azur-alliance", difficulty="hard", lost=1),
    )
    assert sum(row.lost for row in record.games if row.computer == "hard") == 2
    play("", "my run")
    assert read_record(home) == record


def test_a_seed_repeats_a_campaign_and_no_name_resumes_the_last(play, home):
    play("start church", "--seed", "3")
    play("start church", "--seed", "3")
    found = {info.path.stem: info.campaign for info in list_campaigns(home / "campaigns")}
    assert found["church"] == found["church-2"]
    play("", "church")
    assert play("")[1].startswith("Campaign church (Church, normal)")


def test_a_battle_resumes_where_it_was_left_with_the_same_dice(play, home):
    play("start empire easy; fight 1; deploy auto; activate 1a; activate 1b", "one", "--seed", "5")
    play("start empire easy; fight 1", "two", "--seed", "5")
    status, _, err = play("deploy auto; activate 1a; activate 1b; save copy; fight 3", "two")
    one, two = (read_save(home / f"campaigns/battles/{name}.toml") for name in ("one", "two"))
    assert one.state == two.state and one.state.turn >= 1
    assert status == 1 and "makes no copies" in err and not (home / "saves").exists()


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("start empire", "begun already"),
        ("fight 2", 'name a battle: 1 or 3, not "2"'),
        ("fight 1 with z", 'name a member: a, b or c, not "z"'),
        ("take 1", "nothing is on offer"),
        ("fihgt 1", 'did you mean "fight"'),
    ],
)
def test_a_refused_line_says_why_and_changes_nothing(line, reason):
    run = started()
    run.close()
    plain = PlainCampaign(run.profile, "run", list, print)
    plain.begin()
    with pytest.raises(GameError, match=reason):
        plain.enter(line)
    plain.close()
    assert read_campaign(run.profile.campaigns_folder / "run.toml") == run.campaign


def test_a_name_is_never_a_path(play, home):
    play("start samael", "../../up")
    assert [path.name for path in home.parent.rglob("*up*")] == ["up.toml"]
    assert (home / "campaigns" / "up.toml").is_file()


def test_one_program_plays_a_campaign_at_a_time(home):
    run = started()
    with pytest.raises(InUse):
        CampaignRun.resume(run.profile, home / "campaigns/run.toml")
    run.close()
    with pytest.raises(GameError, match='already a campaign called "run"'):
        started()


def test_a_choice_that_cannot_be_written_is_not_made(monkeypatch):
    def fail(path, *_, **__):
        raise FileError(path, "cannot be written: no space left on device")

    run = started()
    before = run.campaign
    monkeypatch.setattr(files, "write_atomically", fail)
    with pytest.raises(FileError, match="no space"):
        run.engage(0, [0])
    assert run.campaign == before


def test_a_battle_that_ended_just_before_a_crash_is_counted_once(home):
    run, path = started(), home / "campaigns/run.toml"
    run.engage(0, [0, 1, 2])
    runner = run.open_battle()
    fight(runner.match, "random", "random")
    runner.save()
    runner.close()
    for _ in range(2):
        run.close()
        run = CampaignRun.resume(run.profile, path)
        assert run.campaign.stage == 1 and run.campaign == read_campaign(path)
    while run.campaign.offers:
        run.decline()
    run.engage(run.campaign.next_battles()[0].lane, [0])
    assert not run.settle() and not run.open_battle().match.log


def test_a_veteran_a_wounded_and_a_plain_copy_of_one_card_are_saved_together(home):
    run = started()
    plain = BandMember(character=run.campaign.organization.volunteer)
    band = plain, replace(plain, drills=CONTENT.drills[:1]), replace(plain, wounded=True)
    run.campaign = replace(run.campaign, band=band)
    run.engage(0, [0, 1, 2])
    assert read_campaign(home / "campaigns/run.toml").band == band
    cards = [unit.character for unit in run.open_battle().match.state.units]
    figures = [(card.attack, card.life) for card in cards if card.name == plain.name]
    assert figures == [(4, 8), (5, 8), (4, 6)]


def test_abandoning_counts_as_a_loss_only_once_a_battle_is_chosen(home):
    for name in ("looked", "fought"):
        run = started(name)
        if name == "fought":
            run.engage(0, [0])
        run.close()
        abandon(run.profile, campaign_info(home / f"campaigns/{name}.toml"))
    assert [row.lost for row in read_record(home).campaigns] == [1]
    assert not list(list_campaigns(home / "campaigns"))


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("campaign_format = 1", "campaign_format = 2", "reads campaigns of format 1, not 2"),
        ("campaign_format = 1", "", "this is not a campaign"),
        ('organization = "empire"', 'organization = "empyre"', 'did you mean "empire"'),
        ("morale = 4", "morale = -1", "morale: must be 0 to 20"),
        ("morale = 4", "morale = 4\nengagement = { lane = 1, fighters = [0] }", "no road leads"),
        ("danger = 2", "danger = 3", "no such danger"),
        ("leads_to = [0, 1]", "leads_to = [5]", "must lead to"),
    ],
)
def test_a_damaged_campaign_names_the_fault_and_is_left_alone(play, home, old, new, reason):
    started().close()
    path = home / "campaigns/run.toml"
    path.write_text(text := path.read_text().replace(old, new, 1))
    status, _, err = play("start empire", "run")
    assert status == 1 and reason in err
    assert path.read_text() == text


@pytest.mark.parametrize("damage", [b"", b"[[", b"\xff\x00", None], ids=str)
def test_a_damaged_battle_is_kept_aside_and_starts_again(play, home, damage):
    play("start empire easy; fight 1", "run", "--seed", "5")
    play("start empire easy; fight 1", "other", "--seed", "6")
    path = home / "campaigns/battles/run.toml"
    before = read_save(path).state
    damage = path.with_stem("other").read_bytes() if damage is None else damage
    for number in (1, 2):
        path.write_bytes(damage)
        assert "The battle starts again" in play("", "run")[2]
        assert path.with_name(f"run.toml.{number}.bak").read_bytes() == damage
        assert read_save(path).state == before


def test_a_card_marks_what_is_not_automated():
    card = character("Seer", abilities=(Ability(name="Omen", text="Look at a card."),))
    assert "not automated): Look at a card." in list(card_lines(card))[-1]
