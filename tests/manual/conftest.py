import pytest
from recipes import Gazette


@pytest.fixture
def gazette(tmp_path, serve):
    return Gazette(tmp_path, serve)
