import hashlib
import pickle
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pooch
import pytest
from scipy.io import savemat

from helpers import DataUnavailableError, load_cardio, load_yeast
from helpers.datasets import fetch as module
from helpers.datasets.fetch import CourseFile, fetch
from helpers.notebook import course_or_stand_in, sources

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
            is_busy = kind == "down" or (kind == "busy" and len(requests) < 3)
            self.send_response({"missing": 404, "moved": 302}.get(kind, 503 if is_busy else 200))
            self.send_header("Location", "/busy/x.mat")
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
    monkeypatch.setattr(module, "PAUSES_SECONDS", (0, 0, 0))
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


def test_a_busy_server_is_tried_again_with_nothing_on_stderr(served, server, capsys):
    assert fetch(served("busy")).read_bytes() == CONTENT
    assert server[1] == ["busy"] * 3 and not capsys.readouterr().err


@pytest.mark.parametrize(
    ("kind", "status", "tries"), [("down", "503 .* Service Unavailable", 4), ("missing", "404", 1)]
)
def test_the_http_status_is_named(served, server, kind, status, tries):
    with pytest.raises(DataUnavailableError, match=f"HTTP {status}"):
        fetch(served(kind))
    assert len(server[1]) == tries


def test_a_busy_server_is_tried_again_after_a_redirect(served, server):
    assert fetch(served("moved")).read_bytes() == CONTENT
    assert server[1] == ["moved", "busy"] * 2


def test_the_error_survives_pickling(served, monkeypatch):
    error = DataUnavailableError(module.CARDIO, "it rained")
    monkeypatch.setenv("MLHW_DATA", "elsewhere")
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), vars(copy)) == (DataUnavailableError, str(error), vars(error))


def test_without_a_network_there_is_one_try(served, monkeypatch):
    lookups = []

    def fail(host, *_):
        lookups.append(host)
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", fail)
    with pytest.raises(DataUnavailableError, match="could not be reached"):
        fetch(served("good"))
    assert lookups == ["127.0.0.1"]


@pytest.mark.parametrize("present", [[], ["Cardiotocography.mat"]])
def test_the_banner_gives_the_full_path_of_each_missing_file(tmp_path, monkeypatch, present):
    shown = []
    monkeypatch.setattr(sources, "say", lambda text, mlhw: shown.extend([text, mlhw["stand_in"]]))
    monkeypatch.setattr(module, "data_folders", lambda: [tmp_path])
    monkeypatch.setattr(pooch, "os_cache", lambda _: tmp_path / "cache")
    for name in present:
        put(tmp_path / name)
    course_or_stand_in(load_cardio, load_yeast)
    banner, title_page = shown
    for name in "processedCardio.mat", "Cardiotocography.mat":
        assert (str(tmp_path / name) in banner) == (name in title_page) == (name not in present)
    assert str(tmp_path) not in title_page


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
