import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pooch
import pytest
from scipy.io import savemat

from helpers import DataUnavailableError
from helpers.datasets import fetch as module
from helpers.datasets.fetch import CourseFile, fetch

CONTENT = b"the right bytes" * 100


@pytest.fixture
def server():
    """A server on loopback whose folders each behave in one way."""
    requests, finished = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(kind := self.path.split("/")[1])
            if kind == "silent":
                finished.wait(5)
                return
            self.send_response(404 if kind == "missing" else 200)
            self.send_header("Content-Length", len(CONTENT))
            self.end_headers()
            self.wfile.write({"truncated": CONTENT[:99], "altered": CONTENT.upper()}.get(kind, CONTENT))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{http.server_port}", requests
        finished.set()
        http.shutdown()


@pytest.fixture
def served(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(pooch, "os_cache", lambda _: tmp_path / "cache")
    monkeypatch.setattr(module, "TIMEOUT_SECONDS", 0.5)
    monkeypatch.setenv("MLHW_DATA", str(tmp_path / "named"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("MLHW_OFFLINE")
    digest = hashlib.sha256(CONTENT).hexdigest()
    return lambda *kinds: CourseFile("x.mat", digest, tuple(f"{server[0]}/{kind}" for kind in kinds))


def put(path, content=CONTENT):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def test_downloads_once_from_the_first_copy_that_works(served, server):
    file = served("missing", "good")
    assert fetch(file).read_bytes() == fetch(file).read_bytes() == CONTENT
    assert server[1] == ["missing", "good"]


@pytest.mark.parametrize("kind", ["missing", "truncated", "altered", "silent"])
def test_a_failed_download_names_the_address_and_folder_and_leaves_nothing(served, tmp_path, kind):
    with pytest.raises(DataUnavailableError) as raised:
        fetch(served(kind))
    assert served(kind).urls[0] in str(raised.value) and str(tmp_path / "named") in str(raised.value)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_offline_makes_no_request_and_drops_a_damaged_cache(served, server, tmp_path, monkeypatch):
    monkeypatch.setenv("MLHW_OFFLINE", "1")
    damaged = put(tmp_path / "cache" / "x.mat", b"half")
    with pytest.raises(DataUnavailableError, match="MLHW_OFFLINE"):
        fetch(served("good"))
    assert not server[1] and not damaged.exists()


def test_search_order_also_from_inside_the_notebooks_folder(served, tmp_path, monkeypatch):
    (tmp_path / "notebooks" / "extras").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "notebooks" / "extras")
    monkeypatch.setenv("MLHW_DATA", "named")
    for folder in "cache", "data", "named":
        assert put(tmp_path / folder / "x.mat").samefile(fetch(served("missing")))


def test_a_v73_file_is_named_as_such_and_kept(served, tmp_path):
    path = put(tmp_path / "data" / "x.mat", b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM" + bytes(400))
    with pytest.raises(ValueError, match=r"7\.3"):
        fetch(served("good"))
    assert path.exists()


def test_another_file_of_the_same_name_is_never_used(served, tmp_path):
    savemat(put(tmp_path / "data" / "x.mat"), {"a": 1})
    with pytest.raises(ValueError, match="SHA-256 differs"):
        fetch(served("good"))
