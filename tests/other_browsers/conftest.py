"""Firefox and WebKit, as the system has them. Selenium is given each driver, so it fetches none."""

import os
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

from tests.other_browsers.proxy import NAME, proxy_to
from tests.serving import Server
from tools.programs import find_programs


@pytest.fixture
def server(transactional_db, dice, settings):
    settings.ALLOWED_HOSTS = [NAME]
    with Server() as running:
        yield running


@contextmanager
def firefox(proxy):
    programs = find_programs()
    if not (programs.firefox and programs.geckodriver):
        pytest.skip("Firefox or geckodriver is not installed")
    options = webdriver.FirefoxOptions()
    options.binary_location = str(programs.firefox)
    options.proxy = Proxy({"proxyType": "MANUAL", "socksProxy": proxy, "socksVersion": 5})
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(str(programs.geckodriver))) as driver:
        yield driver


@contextmanager
def webkit(proxy):
    programs = find_programs()
    if not (programs.webkit_driver and programs.xvfb):
        pytest.skip("WebKitWebDriver or Xvfb is not installed")
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    options.add_argument(f"--proxy=socks5://{proxy}")
    with unseen_screen(programs.xvfb) as display:
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(str(programs.webkit_driver), env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def unseen_screen(xvfb):
    """WebKitGTK has no headless mode. Xvfb chooses a free display, and prints its number."""
    with subprocess.Popen([xvfb, "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@pytest.fixture(
    params=[pytest.param(firefox, marks=pytest.mark.firefox), pytest.param(webkit, marks=pytest.mark.webkit)]
)
def browser(request, server, monkeypatch, tmp_path):
    for name, value in {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true", "no_proxy": "*"}.items():
        monkeypatch.setenv(name, value)
    for folder in ("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(folder, str(tmp_path))
    with proxy_to(server.port) as proxy, request.param(proxy) as driver:
        driver.set_window_size(1200, 900)
        yield driver
