"""The key list against sshd, option by option. OpenSSH 9.2 agrees, but where hosting.md says."""

import logging
import time

import asyncssh
import pytest
from asyncssh.packet import Byte, MPInt, String, UInt32
from asyncssh.public_key import decode_ssh_public_key
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.hashes import SHA256, Hash

from engine.errors import Refused
from tests.tui.ssh.clients import Client, in_a_loop, log_in, new_key, run, until
from tests.tui.ssh.serving import KEYS, ask, join, serving
from tui.ssh.key_list import Credential, KeyList
from tui.ssh.key_login import admit


def public(key):
    return " ".join(key.export_public_key().decode().split()[:2])


ANN, BOB = public(KEYS["ann"]), public(KEYS["bob"])


def listing(folder, text, encoding="utf-8"):
    (path := folder / "keys").write_bytes(f"{text.replace('KEY', ANN)}\n{BOB}\n".encode(encoding))
    return path


def admits(keys, name, address="192.0.2.7"):
    try:
        return bool(keys.line_for(Credential(KEYS[name].convert_to_public()), address))
    except Refused:
        return False


@pytest.mark.parametrize("line", [
    "KEY", " \tKEY ann's \"laptop", "KEY\r", "no-pty\tKEY", "RESTRICT,Pty KEY", "no-user-rc KEY",
    "agent-forwarding,port-forwarding,X11-forwarding,user-rc,no-X11-forwarding KEY",
    'environment="A=say \\"b, c\\"",environment="B=" KEY', 'tunnel="0" KEY',
    'permitopen="192.0.2.1:80",permitopen="[::1]:*",permitlisten="8080" KEY',
    'expiry-time="29990101" KEY', 'expiry-time="299901011230Z" KEY', "no-pty, KEY",
    ",no-pty,,restrict KEY", 'tunnel="ANY",permitopen="a/80",permitlisten=":65535" KEY',
    'from="192.0.519" KEY', 'from="0300.0.2.0/24" KEY', 'command="status\t--json" KEY',
    'from="192.0.2.7" KEY', 'From="10.*,192.0.2.?" KEY', 'from="192.0.2.0/24,!192.0.2.8" KEY',
    'command="status --json" KEY', "no-touch-required,verify-required KEY",
    'from="10.9.9.9" KEY\nKEY', 'expiry-time="20200101" KEY\nKEY',
])  # fmt: skip
def test_a_line_that_admits(tmp_path, line, caplog):
    assert admits(KeyList(listing(tmp_path, line)), "ann") and not caplog.text


@pytest.mark.parametrize("line", [
    "# KEY", "  #KEY", f"{BOB} KEY", f"{BOB} bob\u2028KEY", f"{BOB} bob\x0bKEY",
    'expiry-time="20200101" KEY', 'EXPIRY-TIME="20200101120000Z" KEY',
    'expiry-time="20200101",expiry-time="29990101" KEY', 'expiry-time="19700101Z" KEY',
    'FROM="10.9.9.9" KEY', 'from="*,!192.0.2.0/24" KEY', 'from="!10.0.0.1" KEY',
    'from="localhost" KEY', 'from="192.0.2.[7]" KEY', 'from="::/0" KEY', "cert-authority KEY",
    'from="*,!192.000.002.007" KEY', 'from="*,!192.0.519" KEY', 'from="*,!0xc0000207" KEY',
    'command="dump /home" KEY', 'command="" KEY', "@revoked KEY", "@revoked KEY\nKEY",
    "KEY\n@REVOKED\tKEY lost", "KEY\n@revoked * KEY", 'KEY\n@revoked from="10.*",typo KEY',
])  # fmt: skip
def test_a_line_that_is_understood_and_does_not_admit(tmp_path, line, caplog):
    keys = KeyList(listing(tmp_path, line))
    assert not admits(keys, "ann") and admits(keys, "bob") and not caplog.text


@pytest.mark.parametrize(("line", "reason"), [
    (f"@revoked {ANN[:50]}", "damaged"), ("@cert-authority KEY", "known_hosts"),
    ("revoked KEY", '"revoked" is not an option'), ("// KEY", "not a list of options"),
    ('form="10.9.9.9" KEY', '"form" is not an option'), ("no-restrict KEY", "not an option"),
    ("from=192.0.2.7 KEY", "not a list of options"), ("from KEY", "stands alone"),
    ('no-pty="yes" KEY', "takes a value"), ('from="192.0.2.7 KEY', "quote is left open"),
    ('from="192.0.2.7\\" KEY', "quote is left open"), ("no-pty restrict KEY", "list of options"),
    ('no-pty, from="10.9.9.9" KEY', "list of options"), ('from="*",from="*" KEY', "twice"),
    ('from="" KEY', "empty"), ('from="*, !192.0.2.7" KEY', "a space"),
    ('from="*,!192.0.2.7/24" KEY', "network"), ('from="192.0.2.0/33" KEY', "network"),
    ('expiry-time="2999-01-01" KEY', "YYYYMMDD"), ('expiry-time="29991301" KEY', "YYYYMMDD"),
    ('environment="A" KEY', "right form"), ('permitopen="80" KEY', "right form"),
    ("=== club ===", "no public key"), (f"{ANN[:50]}\n{ANN[50:]}", "on one line"),
    (ANN.replace("ssh-ed25519", "ssh-rsa"), "damaged"), ("KEY!", "damaged"),
    ("KEY " + "x" * 8192, "8,192"), ("KEY=", "damaged"), ("\rKEY", "list of options"),
    ('principals="ann" KEY', "cert-authority"), ('permitopen="a:0" KEY', "right form"),
    ('permitopen="a:65536" KEY', "right form"), ('permitlisten="no-such" KEY', "right form"),
    ('tunnel="2147483646" KEY', "right form"),
])  # fmt: skip
def test_a_line_that_is_not_understood_admits_nobody_and_is_logged(tmp_path, line, reason, caplog):
    keys = KeyList(listing(tmp_path, f"# the club\n{line}"))
    assert not admits(keys, "ann") and admits(keys, "bob")
    assert "line 2 is skipped" in caplog.messages[0] and reason in caplog.messages[0]


def test_other_kinds_of_key_file_are_named_and_never_quoted(tmp_path, caplog):
    private = KEYS["ann"].export_private_key().decode()
    putty = KEYS["ann"].export_public_key("rfc4716").decode()
    small = decode_ssh_public_key(String("ssh-rsa") + MPInt(65537) + MPInt(2**767 + 1))
    (path := tmp_path / "keys").write_text(f"{putty}{private}{public(small)}\n{BOB}")
    assert not admits(KeyList(path), "ann")
    assert all(words in caplog.text for words in ("ssh-keygen -i", "private key", "1024 bits"))
    assert private.splitlines()[3][:20] not in caplog.text


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8-sig", "utf-16"])
def test_the_encoding_of_a_comment_does_not_matter(tmp_path, encoding):
    keys = KeyList(listing(tmp_path, "KEY Zoë\r\n# café", encoding))
    assert admits(keys, "ann") and admits(keys, "bob")


def test_an_expiry_is_in_local_time_unless_it_says_z(tmp_path, monkeypatch):
    soon = time.strftime("%Y%m%d%H%M", time.gmtime(time.time() + 3600))
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EAST-9")
        time.tzset()
        lists = [KeyList(listing(tmp_path, f'expiry-time="{soon}{z}" KEY')) for z in ("", "Z")]
    time.tzset()
    assert [admits(keys, "ann") for keys in lists] == [False, True]


def test_an_ipv4_client_of_an_ipv6_socket_is_matched_by_its_ipv4_address(tmp_path):
    keys = KeyList(listing(tmp_path, 'from="*,!192.0.2.*" KEY'))
    assert not admits(keys, "ann", "::ffff:192.0.2.7") and admits(keys, "ann", "2001:db8::1")


@pytest.mark.parametrize(("options", "flags_that_do"), [
    ("", [1, 5]), ("no-touch-required", [0, 1, 4, 5]), ("verify-required", [5]),
])  # fmt: skip
def test_a_security_key_needs_a_touch_and_may_need_a_pin(tmp_path, options, flags_that_do):
    def digest(data):
        (hashed := Hash(SHA256())).update(data)
        return hashed.finalize()

    kind, secret = "sk-ssh-ed25519@openssh.com", Ed25519PrivateKey.generate()
    point = secret.public_key().public_bytes_raw()
    key = decode_ssh_public_key(String(kind) + String(point) + String("ssh:"))
    login = admit(key, "ann", "127.0.0.1", KeyList(listing(tmp_path, f"{options} {public(key)}")))

    def signature(flags):
        tail = Byte(flags) + UInt32(1)
        return String(kind) + String(secret.sign(digest(b"ssh:") + tail + digest(b"hi"))) + tail

    assert [f for f in (0, 1, 4, 5) if login.is_proved_by(b"hi", signature(f))] == flags_that_do


@in_a_loop
async def test_the_log_says_why_a_login_is_refused(home, tmp_path, caplog):
    caplog.set_level(logging.INFO, "anima.server")
    path = listing(tmp_path, 'expiry-time="20200101" KEY')
    async with serving(home, authorized_keys=path) as server:
        for key, reason in (
            (KEYS["ann"], f"{KEYS['ann'].get_fingerprint()}: line 1 expired on 2020-01-01"),
            (KEYS["eve"], "on no usable line"),
            (None, '127.0.0.1: "ann" is refused: it showed no key'),
        ):
            with pytest.raises(asyncssh.PermissionDenied):
                await log_in(server.port, "ann", key)
            await until(lambda reason=reason: reason in caplog.text, lambda: caplog.text)


@pytest.mark.parametrize(("line", "words"), [
    ("# KEY", "no longer admits your key"), ("KEY\n@revoked KEY", "no longer admits your key"),
    ('command="status" KEY', "what your key may do"), ("restrict KEY", "what your key may do"),
])  # fmt: skip
@in_a_loop
async def test_a_player_whose_key_is_removed_or_restricted_is_disconnected(
    home, tmp_path, monkeypatch, line, words
):
    monkeypatch.setattr("tui.ssh.server.SECONDS_BETWEEN_CHECKS", 0.01)
    async with serving(home, authorized_keys=listing(tmp_path, "KEY")) as server:
        ann, bob = await join(server, "ann"), await join(server, "bob")
        listing(tmp_path, line)
        assert words in await ann.last_words()
        assert not bob.closed


@in_a_loop
async def test_a_connection_does_not_outlive_its_certificate(home, tmp_path, monkeypatch):
    club, key, end = new_key(), KEYS["ann"], int(time.time()) + 3600
    signed = key, club.generate_user_certificate(key, "id", valid_before=end)
    path = listing(tmp_path, f"cert-authority {public(club)}")
    async with (
        serving(home, authorized_keys=path) as server,
        log_in(server.port, "ann", signed) as connection,
    ):
        assert (await connection.run("status")).exit_status == 0
        monkeypatch.setattr(time, "time", lambda: end + 1)
        assert "no longer admits" in (await connection.run("status")).stderr


@in_a_loop
async def test_a_restricted_key_has_no_terminal_and_a_forced_command_is_all(home, tmp_path):
    path = listing(tmp_path, f'restrict KEY\ncommand="status --json" {public(KEYS["eve"])}')
    async with serving(home, authorized_keys=path) as server:
        with pytest.raises(asyncssh.ChannelOpenError, match="PTY"):
            await join(server, "ann")
        assert (await ask(server, "ann", None)).refuses("allows this key no terminal")
        assert (await ask(server, "ann", "status")).status == 0
        for asked in ("link", None):
            assert (await ask(server, "eve", asked)).out == '{"name": "eve", "games": []}\n'


@in_a_loop
async def test_an_authority_admits_its_certificates_within_their_limits(home, tmp_path):
    club, other, key = new_key(), new_key(), KEYS["ann"]
    path = listing(
        tmp_path, f'cert-authority {public(club)}\ncert-authority,principals="x" {public(other)}'
    )

    def signed(by=club, **limits):
        return key, by.generate_user_certificate(key, "id", **{"principals": ["ann"], **limits})

    async with serving(home, authorized_keys=path) as server:
        for refused in (
            club, signed(KEYS["bob"]), signed(other), signed(principals=["bob"]),
            signed(valid_before=1000), signed(source_address=["192.0.2.0/24"]),
        ):  # fmt: skip
            with pytest.raises(asyncssh.PermissionDenied):
                await log_in(server.port, "ann", refused)
        for admitted in (signed(), signed(other, principals=["x"])):
            assert (await run(server.port, "status", "ann", admitted)).status == 0
        forced = await run(server.port, "link", "ann", signed(force_command="status --json"))
        assert '"games"' in forced.out
        with pytest.raises(asyncssh.ChannelOpenError, match="PTY"):
            await Client.connect(server.port, "ann", signed(permit_pty=False))
        assert [member.key for member in server.lobby.members] == [key.get_fingerprint()]


@pytest.mark.parametrize(("listed", "limits"), [
    (",ann", {"principals": ["ann"]}), ("x,,ann", {"principals": ["ann"]}),
    ("x,", {"principals": [""]}), ("", {"principals": [""]}), ("*", {"principals": ["ann"]}),
    ("ann", {"principals": []}), ("ann", {"principals": ["ann"], "force_command": "true"}),
])  # fmt: skip
def test_a_certificate_that_its_authoritys_line_does_not_admit(tmp_path, listed, limits):
    certificate = KEYS["eve"].generate_user_certificate(KEYS["ann"], "id", **limits)
    line = f'cert-authority,principals="{listed}" {public(KEYS["eve"])}'
    with pytest.raises(Refused, match="line 1"):
        admit(certificate, "ann", "127.0.0.1", KeyList(listing(tmp_path, line)))


def test_an_rsa_key_may_be_listed_under_the_name_of_its_signatures(tmp_path):
    key = decode_ssh_public_key(String("ssh-rsa") + MPInt(65537) + MPInt(2**2047 + 1))
    keys = KeyList(listing(tmp_path, public(key).replace("ssh-rsa", "rsa-sha2-512")))
    assert keys.line_for(Credential(key), "192.0.2.7")


@pytest.mark.parametrize("revoked", ["ann", "eve"])
def test_a_certificate_is_refused_when_its_key_or_its_authority_is_revoked(tmp_path, revoked):
    certificate = KEYS["eve"].generate_user_certificate(KEYS["ann"], "id")
    good = f"cert-authority {public(KEYS['eve'])}"
    assert admit(certificate, "ann", "127.0.0.1", KeyList(listing(tmp_path, good)))
    keys = KeyList(listing(tmp_path, f"{good}\n@revoked {public(KEYS[revoked])}"))
    with pytest.raises(Refused, match="line 2 revokes"):
        admit(certificate, "ann", "127.0.0.1", keys)
