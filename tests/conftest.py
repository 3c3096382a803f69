"""Settings that all tests share."""

import random
import secrets

import pytest
from hypothesis import HealthCheck, settings

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "artlab",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("artlab")


@pytest.fixture(scope="module", autouse=True)
def same_secrets_on_every_run():
    """They choose an assignment's hidden cases and an exam's numbers."""
    stream = random.Random(0)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(secrets, "token_hex", lambda size: stream.randbytes(size).hex())
        yield
