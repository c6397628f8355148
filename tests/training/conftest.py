import socket

import pytest


@pytest.fixture(autouse=True, scope="module")
def offline():
    """Training can download models, which no test may."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("used the network"))
        yield
