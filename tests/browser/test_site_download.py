"""A first download goes on from where it was when a page is left."""

import time

import pytest

from tests.support.site import StaticHost


class Trickling(StaticHost):
    """It sends a pack's first megabyte slowly, and then stalls. Asked for the rest, it sends that at once."""

    def finish_request(self, request, address):
        head = request.recv(4096, 2).decode()  # 2 only peeks.
        name = head.split(" ")[1].rpartition("/")[2] if head else ""
        if not name.startswith("core-"):
            return super().finish_request(request, address)
        request.recv(4096)
        data, first = (self.folder / name).read_bytes(), int(head.partition("bytes=")[2].partition("-")[0] or 0)
        self.starts.append(first)
        status = f"206 Partial\r\nContent-Range: bytes {first}-{len(data) - 1}/{len(data)}" if first else "200 OK"
        request.sendall(
            f"HTTP/1.1 {status}\r\nCache-Control: no-store\r\nContent-Length: {len(data) - first}\r\n\r\n".encode()
        )
        if first:
            return request.sendall(data[first:])
        for at in range(0, 1_000_000, 50_000):
            request.sendall(data[at : at + 50_000])
            time.sleep(0.1)
        return request.recv(1)


@pytest.mark.long
def test_leaving_a_page_keeps_what_has_come_and_pass_and_play_opens_meanwhile(built_site, device, monkeypatch):
    monkeypatch.setattr("tests.support.site._Files.protocol_version", "HTTP/1.0")  # A connection for each file.
    page = device()
    page.context.add_init_script("delete window.SharedWorker")
    with Trickling(built_site) as host:
        host.starts = []
        page.goto(f"{host.url}/")
        page.wait_for_function("() => document.querySelector('#site-status progress')?.value > 0.14")
        page.get_by_role("link", name="Pass and play").click()
        page.wait_for_selector("html:not([data-starting]) #people [name=local]")
        page.wait_for_selector("html[data-host=ready], html[data-host=complete]", timeout=90_000)
    assert host.starts[0] == 0 < host.starts[1]
    assert len(host.starts) == 2
