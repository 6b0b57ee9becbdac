"""Reviews on a server."""

from tests.tui.ssh.clients import in_a_loop
from tests.tui.ssh.serving import join, prepare_duel, serving
from tests.tui.ssh.test_plain import hears, plain, reader


@in_a_loop
async def test_a_tables_game_is_reviewed_only_once_it_is_over_and_a_review_can_be_stopped(home):
    prepare_duel(home)
    async with serving(home) as server:
        early = await plain(server, "ann", "review", "review 1", "open 1", "review")
        assert early.err.count("error") == 3 and "only a finished game" in early.err
        await plain(server, "ann", "open 1", "activate b2", "attack c2")
        await plain(server, "bob", "open 1", "pass", "concede")
        done = await plain(server, "ann", "review 1")
        assert "(seat 1)." in done.out and "Luck: " in done.out, done
        assert "1 decision judged" in done.out
        client = await reader(server, "ann", term="xterm")
        client.type("review 1\rreview stop\r")
        await hears(client, "The review is stopped.")
        eve = await join(server, "eve")
        await eve.press("r", "P1 v P2")
        await eve.press("a", "1 decision judged", "Best dice")
        await eve.press("\r", "Replay", "rolls those dice")
        await eve.press("\r", "cannot be copied")
