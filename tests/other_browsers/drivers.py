"""Starting WebKit and Firefox under Selenium, each with a home folder of its own and no way out of this machine."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PIL import ImageGrab
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

from tests.support.programs import program

#: As long as Selenium waits for Firefox. For WebKit it would wait for ever.
COMMAND_SECONDS = 120

_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.region.update.enabled": False,
    "browser.safebrowsing.downloads.remote.enabled": False,
    "browser.safebrowsing.update.enabled": False,
    "browser.search.update": False,
    "browser.topsites.contile.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}


def _environment(home, **more):
    own = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "WAYLAND_", "DBUS_"))}
    return own | {"HOME": str(home), "LANG": "C.UTF-8", "LANGUAGE": "en"} | more


@contextmanager
def _dead_end():
    """A proxy for all but loopback: a port that is held here and refuses every connection."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{held.getsockname()[1]}"
        yield Proxy({"proxyType": "manual", "httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})


@contextmanager
def _display():
    """WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number when it is ready."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1440x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


def _grab(browser, display, path):
    """The page's part of the display. WebKit's own screenshot may never return, soon after a change of size."""
    window, height = browser.get_window_rect(), browser.execute_script("return innerHeight")
    bottom = window["y"] + window["height"]
    ImageGrab.grab((window["x"], bottom - height, window["x"] + window["width"], bottom), xdisplay=display).save(path)


@contextmanager
def webkit(home):
    """Downloads go to `home`."""
    driver, options = program("WebKitWebDriver"), webdriver.WebKitGTKOptions()
    options.binary_location = program("MiniBrowser", folders=Path("/usr/lib").glob("*/webkit2gtk-4.*"))
    options.add_argument("--automation")
    with _display() as display, _dead_end() as options.proxy:
        # With no graphics card, drawing directly is much faster than emulating one.
        env = _environment(home, DISPLAY=display, WEBKIT_DISABLE_COMPOSITING_MODE="1", NO_AT_BRIDGE="1")
        service = webdriver.WebKitGTKService(driver, log_output=str(home / "driver.log"), env=env)
        with webdriver.WebKitGTK(options=options, service=service) as browser:
            browser.command_executor.client_config.timeout = COMMAND_SECONDS
            browser.save_screenshot = partial(_grab, browser, display)
            yield browser


@contextmanager
def firefox(home):
    """Downloads go to `home`."""
    driver = program("geckodriver", folders=[Path(sys.prefix) / "geckodriver" / "bin"])
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    downloads = {"browser.download.folderList": 2, "browser.download.dir": str(home)}
    for name, value in (_QUIET_FIREFOX | downloads | {"browser.download.alwaysOpenPanel": False}).items():
        options.set_preference(name, value)
    # A release build ignores `services.settings.server` without this.
    env = _environment(home, MOZ_REMOTE_SETTINGS_DEVTOOLS="1", MOZ_CRASHREPORTER_DISABLE="1")
    service = webdriver.FirefoxService(driver, log_output=str(home / "driver.log"), env=env)
    with _dead_end() as options.proxy, webdriver.Firefox(options=options, service=service) as browser:
        yield browser
