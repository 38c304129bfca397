"""Logging in, replacing a key, and the key file."""

import fcntl
import os
import stat

import pytest

from doubloon_client import (
    Client,
    InvalidRequestError,
    NameTakenError,
    UnauthorizedError,
    UnreachableError,
)
from tests.client.support import Interceptor, body, lose_reply, lose_request, once_each


def logged_in(url, name, key=None, **options):
    with Client(url, key, **options) as client:
        return client.login(name)["name"]


def test_the_key_is_in_a_private_file_before_it_is_sent(server, name, keys):
    def check(request, forward):
        [file] = keys.iterdir()
        assert file.read_text() == f"{body(request)['key']}\n"
        assert [stat.S_IMODE(it.stat().st_mode) for it in (file, keys)] == [0o600, 0o700]
        return lose_reply(request, forward)

    with pytest.raises(UnreachableError):
        logged_in(server.url, name, patience=0, transport=Interceptor("POST", "/players", check))
    assert logged_in(server.url, name) == name


def test_a_name_in_another_case_is_the_same_player(player, name):
    assert logged_in(player.url, name.upper()) == name


def test_each_name_and_each_server_gets_a_key_of_its_own(server, name, keys):
    class Alias(Interceptor):
        def handle_request(self, request):
            request.url = request.url.copy_with(host="127.0.0.1")
            return super().handle_request(request)

    logged_in(server.url, f"{name}.")
    logged_in(server.url, f"{name}_")
    with pytest.raises(NameTakenError, match=f"key in {keys}"):
        logged_in(f"http://a.test:{server.port}", f"{name}.", transport=Alias("", "", None))
    assert len({file.read_text() for file in keys.iterdir()}) == 3


def test_a_key_that_is_given_is_not_saved(server, name, keys):
    assert logged_in(server.url, name, f"{name[4:]}{'k' * 32}") == name
    assert not keys.exists()


def test_a_key_that_is_another_players_gets_an_error_that_says_so(server, name):
    with Client(server.url) as client:
        key = client.register(name)["key"]
    with pytest.raises(InvalidRequestError, match="Other does not go with the key given as"):
        logged_in(server.url, "Other", key)


def test_a_replaced_key_works_now_and_in_the_next_run_though_its_reply_was_lost(
    server, name, keys, sleeps
):
    transport = Interceptor("POST", "/me/key", once_each(lose_reply))
    with Client(server.url, transport=transport) as client:
        client.login(name)
        old = next(keys.iterdir()).read_text().strip()
        client.replace_key()
        assert client.me()["name"] == logged_in(server.url, name) == name
    with Client(server.url, old) as client, pytest.raises(UnauthorizedError):
        client.me()


def test_the_old_key_is_kept_if_the_new_one_never_arrived(server, name):
    transport = Interceptor("POST", "/me/key", lose_request)
    with Client(server.url, patience=0, transport=transport) as client:
        client.login(name)
        with pytest.raises(UnreachableError):
            client.replace_key()
    assert logged_in(server.url, name) == name


def test_a_key_after_a_line_that_was_cut_short_is_kept_whole(server, name, keys):
    with pytest.raises(UnreachableError):
        logged_in(server.url, name, patience=0, transport=Interceptor("GET", "/me", lose_request))
    [file] = keys.iterdir()
    file.write_text("cut-sh")
    assert logged_in(server.url, name) == logged_in(server.url, name) == name


@pytest.mark.parametrize("supported", [True, False])
def test_on_macos_the_key_and_its_new_directories_reach_the_drive(
    server, name, keys, monkeypatch, supported
):
    full, plain = [], []

    def control(descriptor, command):
        if command != 51 or not supported:
            raise OSError
        full.append(os.fstat(descriptor).st_ino)

    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    monkeypatch.setattr(os, "fsync", lambda it: plain.append(os.fstat(it).st_ino))
    logged_in(server.url, name)
    [file] = keys.iterdir()
    synced = [it.stat().st_ino for it in (file, *file.parents[:4])]
    assert (full, plain) == ((synced, []) if supported else ([], synced))


def test_a_new_key_that_only_the_library_knows_is_saved_if_no_reply_comes(server, name, keys):
    client = Client(server.url, patience=0, transport=Interceptor("POST", "", lose_reply))
    with client, pytest.raises(UnreachableError, match=f"last line of {keys}"):
        client.register(name)
    [file] = keys.iterdir()
    first = file.read_text().strip()
    file.unlink()
    client = Client(server.url, first, patience=0, transport=Interceptor("POST", "", lose_reply))
    with client, pytest.raises(UnreachableError, match=f"last line of {file}"):
        client.replace_key()
    assert logged_in(server.url, name) == name
