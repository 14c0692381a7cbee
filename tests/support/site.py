"""The built site on a static host that does nothing for it: no compression and no headers, under a path."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

PATH = "/some/folder"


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
        if self.host.is_down:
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
        self.port = self.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}{PATH}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, *_):
        """A page that is left drops its downloads."""

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
