"""The built site on a static host that does nothing for it: no compression and no headers, under a path."""

import shutil
import subprocess
import sys
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from scripts.site.__main__ import assemble
from tests.support.programs import node

PATH = "/some/folder"

_IN_THE_DATABASE = """async given => {
  const result = request => new Promise((done, failed) => {
    request.onsuccess = request.oncomplete = () => done(request.result);
    request.onerror = request.onabort = () => failed(request.error);
  });
  const database = await result(indexedDB.open("mexican-train"));
  try { %s } finally { database.close(); }
}"""
_READ = """const store = database.transaction(given).objectStore(given);
  const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(result));
  return keys.map((key, at) => [key, values[at]]);"""
_WRITE = """const writing = database.transaction(Object.keys(given), "readwrite");
  for (const [name, pairs] of Object.entries(given)) {
    const store = writing.objectStore(name);
    for (const [key, value] of pairs) store.put(value, store.keyPath ? undefined : key);
  }
  await result(writing);"""


def stored(page, store):
    """The keys and values of one of IndexedDB's stores."""
    return page.evaluate(_IN_THE_DATABASE % _READ, store)


def put_stored(page, stores):
    page.evaluate(_IN_THE_DATABASE % _WRITE, stores)


def build_once(folder):
    """The first process to come builds the site in `folder`, and the others wait for it."""
    node()
    site, outcome = folder / "site", folder / "site-outcome"
    try:
        (folder / "site-claimed").mkdir()
    except FileExistsError:
        while not outcome.exists():
            time.sleep(0.1)
    else:
        try:
            subprocess.run([sys.executable, "-m", "scripts.site", site], cwd=Path(__file__).parents[2], check=True)
        finally:
            outcome.touch()
    assert (site / "site.json").exists(), "The site could not be built"
    return site


class _Files(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def __init__(self, host, *given):
        self.host = host
        super().__init__(*given, directory=host.folder)

    def translate_path(self, path):
        self.directory = str(self.host.folder)
        return super().translate_path(path.removeprefix(PATH) if path.startswith(f"{PATH}/") else "/nothing")

    def do_GET(self):
        self.host.asked.append(self.path)
        if self.host.is_down or (self.host.lacks and self.host.lacks in self.path):
            self.close_connection = True
        else:
            super().do_GET()

    def copyfile(self, source, output):
        if self.path.endswith(".pack") and self.host.breaks_off:
            output.write(source.read(100_000))
            self.close_connection = True
        else:
            super().copyfile(source, output)

    def end_headers(self):
        # Or the browser's own cache would hide what the site fails to keep.
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass


class StaticHost(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Files, self))
        self.folder, self.asked, self.is_down, self.breaks_off = folder, [], False, False
        #: A part of the names of the files that cannot be had.
        self.lacks = None
        self.port = self.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}{PATH}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, *_):
        """A page that is left drops its downloads."""

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def next_version(site, folder):
    """The same site as another version, whose runtime has to be downloaded again."""
    folder.mkdir()
    packs = {}
    for old in site.glob("*.pack"):
        name = old.name.partition("-")[0]
        packs[name] = {"file": f"{name}-next.pack", "bytes": old.stat().st_size}
        shutil.copy(old, folder / packs[name]["file"])
    assemble(folder, packs, "")
    return folder
