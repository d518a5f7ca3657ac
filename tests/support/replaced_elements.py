"""Make Playwright wait until a replaced element has gone.

Streamlit keeps an element beside its successor until the page is finished. Playwright waits for
an element that is missing, but gives up at once on one that stands twice.
"""

import functools
import time

from playwright.sync_api import Error, Locator, LocatorAssertions

_SECONDS = 30
_ACTS = ("click", "fill", "press", "hover", "bounding_box", "inner_text", "text_content")


def _patient(step):
    @functools.wraps(step)
    def until_it_stands_once(*arguments, **named):
        deadline = time.monotonic() + _SECONDS
        while True:
            try:
                return step(*arguments, **named)
            except (AssertionError, Error) as error:
                if "strict mode violation" not in str(error) or time.monotonic() > deadline:
                    raise
            time.sleep(0.1)

    return until_it_stands_once


def wait_for_replaced_elements(patch):
    """An element that goes on standing twice still fails its test."""
    checks = [name for name in dir(LocatorAssertions) if name.startswith(("to_", "not_to_"))]
    for owner, names in ((Locator, _ACTS), (LocatorAssertions, checks)):
        for name in names:
            patch.setattr(owner, name, _patient(getattr(owner, name)))
