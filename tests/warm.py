"""`python -m MODULE` or `python -c CODE`, as a fork of a process that has imported Pelican.

Starting Python and importing Pelican takes several times as long as a tiny build. The warm
process only imports, so each fork starts clean, and none sees what another did.
"""

import atexit
import gc
import json
import os
import runpy
import signal
import socket
import subprocess
import sys
import time
import traceback
from functools import cache
from importlib import import_module
from tempfile import TemporaryDirectory, TemporaryFile

IS_POSSIBLE = sys.platform == "linux"  # Windows has no fork, and on macOS it is not safe.
LONGEST_RUN = 120  # Seconds.
TERMINAL = {"COLUMNS": "2000", "NO_COLOR": "1", "PYTHONIOENCODING": "utf-8"}
_MODULES = (
    "pelican",
    "docutils.parsers.rst.directives.images",
    "google.oauth2.service_account",
    "httpcore",
    "imagesize",
    "langcodes",
    "rich.status",
    "pelican_news_sitemap.cli.explain",
    "pelican_news_sitemap.cli.notify",
    "pelican_news_sitemap.plugin.markup.markup_generator",
)


def run(args, cwd, env):
    """Return the exit status, the output and the error output."""
    with (
        open(os.devnull) as nothing,
        TemporaryFile("w+", encoding="utf-8") as out,
        TemporaryFile("w+", encoding="utf-8") as err,
    ):
        streams = [each.fileno() for each in (nothing, out, err)]
        status = _ask(address(), args, str(cwd), os.environ | TERMINAL | env, streams)
        out.seek(0)
        err.seek(0)
        return status, out.read(), err.read()


def command():
    """Return the words that stand for `python` in a shell."""
    return [sys.executable, "-S", "-P", __file__, address()]


@cache
def address():
    """Start the warm process. It ends when this one does."""
    folder = TemporaryDirectory()
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(os.path.join(folder.name, "socket"))
        listener.listen()
        words = [sys.executable, "-B", "-P", __file__]
        server = subprocess.Popen(words, env=os.environ | TERMINAL, stdin=listener)
        for step in (folder.cleanup, server.wait, server.kill):
            atexit.register(step)
        return listener.getsockname()


def _ask(address, args, cwd, env, streams):
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(address)
        socket.send_fds(connection, [b"."], streams)
        connection.sendall(json.dumps([args, cwd, env]).encode() + b"\n")
        return int(connection.recv(16))


def _serve():
    for name in _MODULES:
        import_module(name)
    import_module("pelican.plugins._utils").get_namespace_plugins()
    import_module("markdown").Markdown(extensions=["codehilite", "extra", "meta"])
    import_module("docutils.core").publish_doctree("Text.")  # It compiles its patterns now.
    gc.freeze()
    listener = socket.socket(fileno=os.dup(0))
    listener.settimeout(10 * LONGEST_RUN)  # In case the tests are killed.
    while True:
        with listener.accept()[0] as connection:
            _, streams, _, _ = socket.recv_fds(connection, 1, 3)
            request = json.loads(connection.makefile().readline())
            if not (child := os.fork()):
                os._exit(_run_here(*request, streams))
            for stream in streams:
                os.close(stream)
            _, status = os.waitpid(child, 0)
            connection.sendall(b"%d" % os.waitstatus_to_exitcode(status))


def _run_here(args, cwd, env, streams):
    signal.alarm(LONGEST_RUN)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    sys.stdin, sys.stdout, sys.stderr = map(os.fdopen, range(3), "rww", [1] * 3, ["utf-8"] * 3)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    time.tzset()
    sys.path.insert(0, cwd)
    flag, target, *rest = args
    sys.argv[1:] = rest
    status = 0
    try:
        if flag == "-m":
            runpy.run_module(target, run_name="__main__", alter_sys=True)
        else:
            exec(target, {"__name__": "__main__"})
    except SystemExit as end:
        status = end.code or 0
    except BaseException:
        traceback.print_exc()
        status = 1
    sys.stdout.flush()
    sys.stderr.flush()
    return status


if __name__ == "__main__":
    if len(sys.argv) == 1:
        _serve()
    sys.exit(_ask(sys.argv[1], sys.argv[2:], os.getcwd(), dict(os.environ), [0, 1, 2]))
