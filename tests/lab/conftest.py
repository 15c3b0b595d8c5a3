import pytest


@pytest.fixture(autouse=True)
def _in_scratch(scratch):
    """Batches and studies write under the working folder."""
