"""One log, in each of the forms in which users save logs."""

import gzip
import json

from tests.support.logs import finished, ndjson

LOG = finished()
CLEAN = ndjson(LOG)
TEXT = CLEAN.decode()
PRETTY = json.dumps(LOG, indent=2, ensure_ascii=False)


def page(start, stop=None, **more):
    return json.dumps({**more, "entries": LOG[start:stop], "next": stop and stop - 1})


def stream():
    frames = (
        f"event: text\ndata: A {{sentence}}.\n\nid: {seq}\ndata: {line}\n\n: heartbeat\n"
        for seq, line in enumerate(TEXT.splitlines())
    )
    return ": connected\n" + "".join(frames)


FORMS = {
    "clean": CLEAN,
    "bom": TEXT.encode("utf-8-sig"),
    "crlf": CLEAN.replace(b"\n", b"\r\n"),
    "cr": CLEAN.replace(b"\n", b"\r"),
    "blank lines": b"\n \n" + CLEAN.replace(b"\n", b"\n\t\n\n"),
    "no final newline": CLEAN.rstrip(),
    "ctrl-z": CLEAN + b"\x1a",
    "utf-16": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": f"\ufeff{TEXT}".encode("utf-16-be"),
    "utf-16 without a mark": TEXT.encode("utf-16-le"),
    "utf-32": TEXT.encode("utf-32"),
    "gzip": gzip.compress(CLEAN),
    "gzip of utf-16": gzip.compress(TEXT.encode("utf-16")),
    "gzip in parts, padded": b"".join(map(gzip.compress, CLEAN.splitlines(True))) + b"\0" * 99,
    "joined files with marks": b"".join(b"\xef\xbb\xbf" + line for line in CLEAN.splitlines(True)),
    "sorted keys, escaped": "\n".join(json.dumps(it, sort_keys=True) for it in LOG).encode(),
    "numbers with a point": ndjson(json.loads(it, parse_int=float) for it in TEXT.splitlines()),
    "jq": "\n".join(json.dumps(it, indent=2, ensure_ascii=False) for it in LOG).encode(),
    "array": json.dumps(LOG).encode(),
    "pretty array": PRETTY.encode(),
    "longer than the buffer": json.dumps(LOG, indent=100).encode(),
    "events": page(0).encode(),
    "events with texts": page(0, texts=["a"] * len(LOG)).encode(),
    "events, next first": json.dumps({"next": None, "entries": LOG}, indent=1).encode(),
    "events with a new field": json.dumps({"entries": LOG, "new": {"a": [1]}}).encode(),
    "events in pages": f"{page(0, 9)}\n{page(9)}\n{page(9999)}".encode(),
    "pages in an array": f"[{page(0, 9)}, {page(9)}]".encode(),
    "event stream": stream().encode(),
    "event stream, spaced": stream().replace(": heartbeat\n", ": heartbeat\n\n").encode(),
    "event stream, crlf": stream().replace("\n", "\r\n").encode(),
}

# What Windows may do to a file as it is saved. Each garbles any text that is not ASCII.
RECODINGS = {
    "powershell's redirect": lambda data: data.decode("cp437").encode("utf-16"),
    "powershell in europe": lambda data: data.decode("cp850").encode("utf-8-sig"),
    "ansi": lambda data: data.decode().encode("cp1252"),
    "question marks": lambda data: data.decode().encode("ascii", "replace"),
}
