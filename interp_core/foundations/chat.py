"""Ask a language model at an OpenAI-compatible endpoint. No other module talks to one."""

import os
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from interp_core.foundations.errors import SenseAtlasError

KEY_VARIABLE = "SENSE_ATLAS_CHAT_KEY"
_TIMEOUT_SECONDS = 60
_MOST_TOKENS = 200


class ChatError(SenseAtlasError):
    """The endpoint gave no answer."""


@dataclass(frozen=True)
class ChatModel:
    """A model that the user has named. Its key, if it needs one, stays in the environment."""

    url: str
    name: str

    def __post_init__(self) -> None:
        try:
            parts = urlsplit(self.url)
        except ValueError:
            parts = urlsplit("")
        if parts.username or parts.password or parts.query:
            raise SenseAtlasError(f"The address must hold no key. Put that in {KEY_VARIABLE}.")
        if parts.scheme not in ("http", "https") or not parts.hostname or not self.name.strip():
            raise SenseAtlasError(
                "Give an address, such as http://localhost:11434/v1, and a model's name."
            )

    @property
    def author(self) -> str:
        """What its drafts are credited to."""
        return f"the language model {self.name}"

    @property
    def notice(self) -> str:
        """Say what is sent, and where."""
        return (
            f"For each card with no definition in its own language, the word and a few of its "
            f"sentences are sent to {self.name} at {self.url}."
        )

    def ask(self, instruction: str, text: str, schema: dict[str, Any]) -> str:
        """Give the model's reply, which it is asked to make fit a JSON schema."""
        import openai  # it is slow to import

        # Whatever is not given here, the client would take from what was set for OpenAI itself.
        client = openai.OpenAI(
            base_url=self.url,
            api_key=os.environ.get(KEY_VARIABLE) or "none",
            organization="",
            project="",
            timeout=_TIMEOUT_SECONDS,
            max_retries=0,
        )
        try:
            with client:
                reply = client.chat.completions.create(
                    model=self.name,
                    messages=[
                        {"role": "system", "content": instruction},
                        {"role": "user", "content": text},
                    ],
                    response_format={
                        "type": "json_schema",
                        "json_schema": {"name": "reply", "schema": schema},
                    },
                    temperature=0,
                    max_tokens=_MOST_TOKENS,
                )
            return str(reply.choices[0].message.content or "")
        except (openai.OpenAIError, AttributeError, LookupError, TypeError, ValueError) as error:
            # The server's own words may repeat the key, so they are not passed on.
            status = getattr(error, "status_code", None)
            reason = f"answered {status}" if status else "gave no answer"
            raise ChatError(f"{self.url} {reason}, so the cards stay as they were.") from None
