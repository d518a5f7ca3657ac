"""A language model words the cards that have no definition, and is not taken at its word."""

import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from interp_core.foundations.chat import KEY_VARIABLE, ChatError, ChatModel
from tests.support.commands import free_port, json_output, output, refusal, run
from tests.support.texts import bank_corpus, write_csv

MONEY = {"definition": "a financial institution that keeps and lends money", "title": "lender"}
RIVER = {"definition": "the sloping land beside a river", "title": "shore"}


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.keys.append(self.headers["Authorization"])
        content = self.server.answer(asked["messages"][-1]["content"])
        body = json.dumps({"choices": [{"message": {"content": json.dumps(content)}}]})
        self.send_response(self.server.status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(body.encode())


def is_of_money(question):
    return any(word in question for word in ("loan", "money", "account", "cheque", "rates"))


@pytest.fixture
def endpoint():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        server.keys = []
        server.status = 200
        server.answer = lambda question: MONEY if is_of_money(question) else RIVER
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def undefined(tmp_path):
    """The command that maps "bank" with a dictionary that lacks it."""
    other = write_csv(tmp_path / "a.csv", [("headword", "definition"), ("cat", "a pet")])
    output("dictionary", "use", other, "--lang", "en")
    output("corpus", "add", "banks", bank_corpus(tmp_path))
    return ("map", "bank", "--corpus", "banks")


def drafts(mapped):
    return {(each["definition"], each["defined_by"]) for each in mapped["clusters"]}


@pytest.mark.real
def test_drafts_that_fit_are_credited_and_cached(endpoint, undefined, home, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, "secret-key")
    assert drafts(json_output(*undefined)) == {(None, None)}
    assert endpoint.keys == []
    assert f"are sent to small at {endpoint.url}" in output(
        "dictionary", "writer", endpoint.url, "small"
    )
    mapped = json_output(*undefined)
    author = "the language model small"
    assert drafts(mapped) == {(MONEY["definition"], author), (RIVER["definition"], author)}
    assert mapped["provenance"]["options"]["definitions drafted by"] == "small"
    assert json_output(*undefined) == mapped
    assert endpoint.keys == ["Bearer secret-key"] * 2
    assert "secret-key" not in json.dumps(mapped) + (home / "choices.json").read_text()


@pytest.mark.real
def test_a_wrong_draft_or_a_failure_leaves_the_cards_as_they_were(endpoint, undefined):
    before = json_output(*undefined)["clusters"]
    output("dictionary", "writer", endpoint.url, "failing")
    endpoint.status = 500
    assert "answered 500" in run(*undefined).stderr
    assert json_output(*undefined)["clusters"] == before
    endpoint.status = 200
    endpoint.answer = lambda question: RIVER if is_of_money(question) else MONEY
    assert json_output(*undefined)["clusters"] == before
    output("dictionary", "writer", endpoint.url, "rambling")
    endpoint.answer = lambda _: ["no", "object"]
    assert json_output(*undefined)["clusters"] == before


def test_an_address_holds_no_key():
    assert KEY_VARIABLE in refusal(run("dictionary", "writer", "http://me:key@127.0.0.1/v1", "a"))
    assert "Give an address" in refusal(run("dictionary", "writer", "localhost", "a"))
    assert "nothing is sent" in output("dictionary", "writer")


def test_a_server_that_is_down_is_named():
    with pytest.raises(ChatError, match="gave no answer"):
        ChatModel(f"http://127.0.0.1:{free_port()}/v1", "a").ask("", "", {})


@pytest.mark.real
@pytest.mark.skipif("SENSE_ATLAS_TEST_CHAT_URL" not in os.environ, reason="needs llama.cpp running")
def test_a_real_server_answers_in_the_shape_that_is_asked_for(undefined):
    chat = ChatModel(os.environ["SENSE_ATLAS_TEST_CHAT_URL"], "local")
    answer = {"type": "string", "enum": ["yes", "no"]}
    schema = {"type": "object", "properties": {"answer": answer}, "required": ["answer"]}
    assert (
        json.loads(chat.ask("Reply in JSON.", "Is ice cold?", schema))["answer"] in answer["enum"]
    )
    output("dictionary", "writer", chat.url, chat.name)
    outcome = run(*undefined, "--format", "json")
    assert chat.url not in outcome.stderr
    assert {author for _, author in drafts(json.loads(outcome.stdout))} <= {None, chat.author}
