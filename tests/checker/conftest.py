import json

import pytest
from newsroom import NOW


@pytest.fixture
def check(cli):
    """Return the severity and code of each finding, with the exit status that they imply."""

    def run(target, *flags):
        result = cli("check", "--json", "--now", NOW, *flags, target)
        run.findings = json.loads(result.out)["findings"]
        assert result.status == any(each["severity"] == "error" for each in run.findings)
        return [f"{each['severity']} {each['code']}" for each in run.findings]

    return run


@pytest.fixture
def write(tmp_path):
    def save(name, data):
        path = tmp_path / "out" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return path

    return save
