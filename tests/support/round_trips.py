"""What a client sends to its store."""

import hiredis


def watch_round_trips(redis, monkeypatch):
    """A list that gains, for each later round trip, the names of its commands."""
    kind = redis.connection_pool.connection_class
    sent, send = [], kind.send_packed_command

    def watched(connection, packed, *arguments, **options):
        reader = hiredis.Reader()
        reader.feed(b"".join(packed))
        sent.append([words[0].decode() for words in iter(reader.gets, False)])
        return send(connection, packed, *arguments, **options)

    monkeypatch.setattr(kind, "send_packed_command", watched)
    return sent
