"""A real JupyterLab on the loopback address, started by `tsurolab lab`, and a real Chromium that drives it."""

import ast
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 240  # seconds; the machine may be busy, and a first call compiles
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
OPTIONS = [
    "--ip=127.0.0.1",
    "--allow-root",
    "--expose-app-in-browser",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
NO_NEWS = {"fetchNews": "false", "checkForUpdates": False, "doNotDisturbMode": True}
NOTEBOOK = {
    "cells": [{"cell_type": "code", "id": "a", "metadata": {}, "source": "", "outputs": [], "execution_count": None}],
    "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
    "nbformat": 4,
    "nbformat_minor": 5,
}


def _port(home):
    """The server's port, once it listens. Its log says "running", and a file names the port, before that."""
    with suppress(StopIteration, ValueError, ConnectionRefusedError):
        port = json.loads(next(home.glob("runtime/jpserver-*.json")).read_text())["port"]
        socket.create_connection(("127.0.0.1", port), PATIENCE).close()
        return port
    return None


@contextmanager
def server(home, folder, library=ROOT):
    """Run `tsurolab lab folder`, with all of Jupyter's own files under `home`. Yields its address and its token."""
    settings = home / "settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
    settings.parent.mkdir(parents=True)
    settings.write_text(json.dumps(NO_NEWS))
    (home / "config").mkdir()
    unneeded = {"ServerApp": {"jpserver_extensions": {"jupyter_lsp": False}, "terminals_enabled": False}}
    (home / "config/jupyter_server_config.json").write_text(json.dumps(unneeded))
    environment = {
        **os.environ,
        **{f"JUPYTER_{place}_DIR": str(home / place.lower()) for place in ("CONFIG", "DATA", "RUNTIME")},
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
        "IPYTHONDIR": str(home / "ipython"),
        "JUPYTER_TOKEN": (token := secrets.token_hex(16)),
        "PYTHONPATH": str(library),
        "TSUROLAB_PROGRESS": "0",
    }
    command = [sys.executable, "-m", "tsurolab", "lab", str(folder), "--no-browser", "--port=0"]
    command += [f"--jupyter={option}" for option in OPTIONS]
    with (home / "log").open("w") as log:
        process = subprocess.Popen(command, cwd=home, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + PATIENCE
        while (port := _port(home)) is None:
            assert process.poll() is None and time.monotonic() < deadline, (home / "log").read_text()
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}", token
    finally:
        process.terminate()
        try:
            process.wait(60)
        except subprocess.TimeoutExpired:
            process.kill()


class Lab:
    """A notebook of one cell, open in the browser."""

    def __init__(self, page, address):
        self.page, self.address, self.requests, self.errors = page, address, [], []
        page.set_default_timeout(1000 * PATIENCE)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        self.widget = page.locator(".tl-widget")

    def open(self, token):
        self.page.goto(f"{self.address}/lab/tree/scratch.ipynb?token={token}")
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.connectionStatus === 'connected'"
        )
        self.page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        self.python("None", "import tsurolab as tl")

    def python(self, expression, code=""):
        """Run `code` in the notebook's kernel, and give the value of an expression there, which must be a literal."""
        reply = self.page.evaluate(
            """async ([code, value]) => {
                const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
                return (await kernel.requestExecute({ code, user_expressions: { value } }).done).content;
            }""",
            [code, f"repr(({expression}))"],
        )
        assert reply["status"] == "ok", reply
        value = reply["user_expressions"]["value"]
        assert value["status"] == "ok", value
        return ast.literal_eval(ast.literal_eval(value["data"]["text/plain"]))

    def show(self, call):
        """Run `w = call` in the cell, and wait for the widget."""
        self.page.evaluate(
            """async (source) => {
                const { content } = jupyterapp.shell.currentWidget;
                content.activeCellIndex = 0;
                content.activeCell.model.sharedModel.setSource(source);
                await jupyterapp.commands.execute("notebook:run-cell");
            }""",
            f"w = {call}\nw",
        )
        failure = self.page.locator("[data-mime-type='application/vnd.jupyter.stderr'], .jupyter-widgets-error-widget")
        self.widget.locator(".tl-view").or_(failure).first.wait_for()
        assert not failure.count(), failure.all_inner_texts()
        self.settle()

    def settle(self):
        """Wait until Python has no work left over, and the browser has painted."""
        self.widget.locator(".tl-view:not([data-more])").wait_for()
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    @contextmanager
    def answered(self):
        """Wait after the block for the view that answers what it did."""
        before = self.widget.locator(".tl-view").get_attribute("data-revision")
        yield
        self.widget.locator(f".tl-view:not([data-revision='{before}'])").wait_for()
        self.settle()

    def click(self, selector):
        with self.answered():
            self.widget.locator(selector).first.click()

    def press(self, label):
        with self.answered():
            self.widget.get_by_role("button", name=label, exact=True).click()

    def choose(self, menu, text):
        with self.answered():
            self.widget.locator(f"select[name='{menu}']").select_option(label=text)

    def text(self, selector):
        return self.widget.locator(selector).first.inner_text()

    def map_view(self):
        """The point of the reduction's board at the middle of the canvas, and the pixels to a cell."""
        self.settle()
        return tuple(float(self.widget.locator("canvas").get_attribute(f"data-{name}")) for name in ("x", "y", "zoom"))

    def on_map(self, cell):
        """Where on the page the cell lies that this Python expression names."""
        q, r = self.python(f"axial(w.state.game.size, {cell})", "from tsurolab.games.tumbleweed.board import axial")
        (x, y, zoom), box = self.map_view(), self.widget.locator("canvas").bounding_box()
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return middle[0] + (q + r / 2 - x) * zoom, middle[1] + (r * 3**0.5 / 2 - y) * zoom

    def theme(self, name):
        theme = f"JupyterLab {name}"
        self.page.evaluate("(theme) => jupyterapp.commands.execute('apputils:change-theme', { theme })", theme)
        self.page.locator(f"body[data-jp-theme-name='{theme}']").wait_for(state="attached")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")


@contextmanager
def jupyterlab(home):
    """A `Lab`, with every file under the empty folder `home`."""
    from playwright.sync_api import sync_playwright

    (folder := home / "notebooks").mkdir()
    (folder / "scratch.ipynb").write_text(json.dumps(NOTEBOOK))
    with server(home, folder) as (address, token), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS, timeout=1000 * PATIENCE)
        try:
            lab = Lab(browser.new_page(viewport={"width": 1300, "height": 950}), address)
            lab.open(token)
            yield lab
        finally:
            browser.close()
