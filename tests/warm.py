"""`python -m MODULE` as a fork of a process that has imported Pelican already.

Starting Python and importing Pelican takes several times as long as a tiny build. The warm
process only imports, so each fork starts clean, and none sees what another did.
"""

import atexit
import gc
import json
import os
import runpy
import signal
import subprocess
import sys
import traceback
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

IS_POSSIBLE = sys.platform == "linux"  # Windows has no fork, and on macOS it is not safe.
_MODULES = (
    "pelican.__main__",
    "docutils.parsers.rst.directives.images",
    "markdown.extensions.codehilite",
    "pelican_news_sitemap.cli.explain",
    "pelican_news_sitemap.plugin.markup_generator",
)


def run(module, args, cwd, env, seconds):
    """Return the exit status, the output and the error output."""
    server = _server(tuple((name, env[name]) for name in ("COLUMNS", "NO_COLOR")))
    with TemporaryDirectory() as scratch:
        out, err = Path(scratch, "out"), Path(scratch, "err")
        request = [module, args, str(cwd), env, str(out), str(err), seconds]
        print(json.dumps(request), file=server.stdin, flush=True)
        status = int(server.stdout.readline())
        return status, out.read_text("utf-8"), err.read_text("utf-8")


@cache
def _server(terminal):
    """Pelican makes its console as it is imported, so the terminal's variables are needed now."""
    server = subprocess.Popen(
        [sys.executable, "-B", "-P", __file__],
        env=os.environ | dict(terminal) | {"PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    atexit.register(server.communicate)
    return server


def _serve():
    for name in _MODULES:
        import_module(name)
    del sys.modules["pelican.__main__"]
    import_module("pelican.plugins._utils").get_namespace_plugins()
    import_module("markdown").Markdown(extensions=["codehilite", "extra", "meta"])
    gc.freeze()
    for line in sys.stdin:
        if not (child := os.fork()):
            os._exit(_run_module(*json.loads(line)))
        _, status = os.waitpid(child, 0)
        print(os.waitstatus_to_exitcode(status), flush=True)


def _run_module(module, args, cwd, env, out, err, seconds):
    signal.alarm(seconds)
    for number, path in enumerate((os.devnull, out, err)):
        os.dup2(os.open(path, os.O_RDWR | os.O_CREAT), number)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.path.insert(0, cwd)
    sys.argv[1:] = args
    status = 0
    try:
        runpy.run_module(module, run_name="__main__", alter_sys=True)
    except SystemExit as end:
        status = end.code or 0
    except BaseException:
        traceback.print_exc()
        status = 1
    sys.stdout.flush()
    sys.stderr.flush()
    return status


if __name__ == "__main__":
    _serve()
