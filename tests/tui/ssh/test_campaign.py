"""A campaign on the full screen, through an SSH client."""

from tests.tui.ssh.clients import ENTER, in_a_loop
from tests.tui.ssh.serving import join, serving


@in_a_loop
async def test_a_dropped_connection_comes_back_to_its_campaign_and_battle(home):
    async with serving(home) as server:
        ann = await join(server, "ann")
        await ann.press("mm", "New campaign", "Organization")
        await ann.press(ENTER, "battle 1 of 7")
        await ann.press(ENTER, "Fight or stay")
        await ann.press(ENTER, "Deploy for me")
        await ann.press("a", "Turn 1/")
        ann.drop()
        ann = await join(server, "ann", "The battle is as you left it")
        await ann.press(ENTER, "Turn 1/")
        assert str(home) not in ann.text
    assert len(list(home.glob("server/players/*/campaigns/*.toml"))) == 1
    assert not (home / "campaigns").exists()
