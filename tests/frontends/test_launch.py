import pytest

from interp_core.frontends.launch import is_forwarded


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({"Host": "127.0.0.1:8501", "Origin": "http://127.0.0.1:8501"}, False),
        ({"Host": "localhost:8501"}, False),
        ({"Host": "[::1]:8501"}, False),
        ({"Host": "127.0.0.1:8501", "X-Forwarded-For": "127.0.0.1"}, True),
        ({"Host": "127.0.0.1:8501", "Forwarded": "for=192.0.2.7"}, True),
        ({"Host": "atlas.example.org"}, True),
        ({"Host": "127.0.0.1:8501", "Origin": "https://atlas.example.org"}, True),
    ],
)
def test_a_request_through_a_proxy_is_a_visitors(headers, expected):
    assert is_forwarded(headers) == expected
