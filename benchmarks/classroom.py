"""Users on one shared server on loopback, who all ask for a map of a different word at once.

Browsers for a whole class would take the server's cores, so each user speaks Streamlit's protocol:
they ask for the page, and poll as the page tells them to.
"""

import asyncio
import re
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
import websockets
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from benchmarks.timing import arguments
from interp_core.foundations import paths
from tests.support.app_server import running_app

WORDS = (
    "bank class lie spring light play run fire head line match point rock board case charge court "
    "field figure form ground interest key mark order park plant power press race right round"
).split()
_CAPTION = re.compile(r"([\d,]+) (?:uses|sentences), read by")


async def visit(url, word, limit, start):
    """The size of each picture that the user gets, with its time."""
    pictures, polls = {}, {}
    address = url.replace("http", "ws") + "/_stcore/stream"
    async with websockets.connect(
        address,
        subprotocols=["streamlit"],
        max_size=None,
        ping_interval=None,
        open_timeout=120,
        proxy=None,
    ) as socket:

        async def ask(**fields):
            state = {"query_string": f"word={word}&limit={limit}", **fields}
            await socket.send(BackMsg(rerun_script=state).SerializeToString())

        await ask()
        while True:
            try:
                message = ForwardMsg.FromString(
                    await asyncio.wait_for(socket.recv(), min(polls.values(), default=900))
                )
            except TimeoutError:
                await ask(fragment_id=next(iter(polls)), is_auto_rerun=True)
                continue
            kind, element = message.WhichOneof("type"), message.delta.new_element
            if kind == "new_session" and not message.metadata.run.fragment_ids:
                polls.clear()
            elif kind == "auto_rerun" and message.auto_rerun.interval < 60:  # not the hourly one
                polls[message.auto_rerun.fragment_id] = message.auto_rerun.interval
            elif kind == "script_finished" and message.script_finished == 0 and not polls:
                return pictures
            assert not element.alert.body, element.alert.body
            assert set(re.findall(r"<mark>(\w+)", element.html.body.lower())) <= {word}
            if caption := _CAPTION.match(element.markdown.body):
                pictures.setdefault(caption[1], time.monotonic() - start)


async def run_class(app, options):
    await visit(app.url, "hot", 20, 0)  # the teacher's first look loads the model
    start, memory = time.monotonic(), []
    users = asyncio.gather(
        *(visit(app.url, w, options.limit, start) for w in WORDS[: options.users])
    )
    while not users.done():
        memory.append(psutil.Process(app.pid).memory_info().rss / 1e9)
        await asyncio.sleep(1)
    times = [list(pictures.values()) for pictures in await users]
    firsts, wholes = ([each[n] for each in times] for n in (0, -1))
    for name, waits in (("first picture", firsts), ("whole map", wholes)):
        soonest, median, latest = np.percentile(waits, [0, 50, 100])
        print(f"{name}: soonest {soonest:.0f} s, median {median:.0f} s, latest {latest:.0f} s")
    print(f"second picture: soonest {min(each[1] for each in times if each[1:]):.0f} s")
    fifths = np.array_split(memory, min(5, len(memory)))  # a short run has fewer readings
    print("peak GB in each fifth:", [round(max(fifth), 2).item() for fifth in fifths])
    print("No user saw an error, a refusal or another user's word.")


def main():
    options = arguments(__doc__, users=30, limit=1000, checkout=".")
    with tempfile.TemporaryDirectory() as home:  # an empty cache, with the downloads borrowed
        for name in ("models", "data"):
            Path(home, name).symlink_to(paths.home() / name, target_is_directory=True)
        with running_app(home, "--shared", cwd=options.checkout) as app:
            asyncio.run(run_class(app, options))


if __name__ == "__main__":
    main()
