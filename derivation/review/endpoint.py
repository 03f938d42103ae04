"""A reviewer behind an OpenAI-compatible server. This is the only module through which notes leave the machine."""

import os
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from derivation.errors import DerivationError, missing_extra
from derivation.review.anchors import excerpt

KEY_VARIABLE = "OPENAI_API_KEY"
_RETRIES = 2  # after a rate limit, a time-out or a fault of the server's
_ENDINGS = {
    "length": "the reply was cut off at the model's limit: try a smaller --part-size, or a larger --max-tokens",
    "content_filter": "the server's content filter withheld the reply",
}


class Unreachable(DerivationError):
    """A failure that every other request would meet too."""


class Endpoint:
    def __init__(self, model: str, url: str | None, *, timeout: float, max_tokens: int | None = None) -> None:
        try:
            import openai
        except ImportError:
            raise missing_extra("--model", "review") from None
        self._key, url = os.environ.get(KEY_VARIABLE, "").strip(), url or os.environ.get("OPENAI_BASE_URL")
        if not (self._key or url):
            raise DerivationError(f"set {KEY_VARIABLE}, or name a server that needs no key with --endpoint")
        if not (self._key.isascii() and self._key.isprintable()):
            raise DerivationError(f"{KEY_VARIABLE} holds characters that no key has")
        if url and not _is_address(url):
            raise DerivationError("the endpoint is not a URL such as http://localhost:8080/v1")
        self._client = openai.OpenAI(api_key=self._key or "none", base_url=url, timeout=timeout, max_retries=_RETRIES)
        self.model, self.host, self._timeout = model, self._client.base_url.netloc.decode(), timeout
        self._limits: dict[str, Any] = {"max_completion_tokens": max_tokens} if max_tokens else {}

    def ask(self, turns: Sequence[str]) -> str:
        """The model's answer to a conversation whose turns are ours and its own in alternation."""
        import openai

        messages: Any = [{"role": ("user", "assistant")[at % 2], "content": text} for at, text in enumerate(turns)]
        try:
            completion = self._client.chat.completions.create(model=self.model, messages=messages, **self._limits)
        except openai.APITimeoutError:
            raise DerivationError(
                f"{self.host} gave no answer in {self._timeout:g} s: try a larger --timeout"
            ) from None
        except openai.APIConnectionError:
            raise Unreachable(f"cannot connect to {self.host}") from None
        except openai.RateLimitError as error:
            raise DerivationError(f"{self.host} is over its rate limit or quota: {self._quoted(error)}") from None
        except (openai.AuthenticationError, openai.PermissionDeniedError):
            raise Unreachable(f"{self.host} does not accept the key in {KEY_VARIABLE}") from None
        except openai.NotFoundError as error:
            raise Unreachable(f"{self.host} has no such model or path: {self._quoted(error)}") from None
        except openai.APIStatusError as error:
            raise DerivationError(f"{self.host} answered {error.status_code}: {self._quoted(error)}") from None
        except (openai.OpenAIError, ValueError):
            completion = None
        return self._text(completion)

    def _text(self, completion: Any) -> str:
        try:
            choice = completion.choices[0]
            content, refusal, ending = choice.message.content, choice.message.refusal, str(choice.finish_reason)
        except (AttributeError, LookupError, TypeError):
            raise DerivationError(f"what {self.host} answered is no chat completion") from None
        if refusal:
            raise DerivationError(f"the model refused: {excerpt(self._without_key(str(refusal)), 200)}")
        if ending in _ENDINGS or not isinstance(content, str):
            raise DerivationError(_ENDINGS.get(ending, "the reply holds no text"))
        return self._without_key(content)

    def _quoted(self, error: Any) -> str:
        message = error.body.get("message") if isinstance(error.body, dict) else None
        return excerpt(self._without_key(str(message or error.body or "no reason is given")), 200)

    def _without_key(self, text: str) -> str:
        """A server may echo the key. One of a few letters, as local servers are given, is a placeholder."""
        return text.replace(self._key, "[key]") if len(self._key) >= 8 else text


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0 and url.isprintable()
    except ValueError:
        return False
