"""Each lab in Chromium at double density: a step, a jump, play and a drag, against `interact`.

To time only some labs, name them: ``python -m benchmarks.labs RadiusLab``.
"""

import sys
import tempfile
import time
from ast import literal_eval
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import Any

import ipywidgets as widgets
import matplotlib.pyplot as plt
from IPython.display import display

import artlab.labs
from artlab.labs.kit.widgets import Player, inner, positions
from artlab.plots.style import use_style
from benchmarks.timing import heading, milliseconds, row

ROOT = Path(__file__).parents[1]
PRESSES = 9
QUICK = 50  # ms; a player that waits longer between frames does so to be read, and is not timed
# Resolves with the seconds from the next key press until a new picture is decoded and in a frame.
WATCH = """box => {
    const picture = () => box.querySelector('img');
    const before = picture().src;
    window.latency = new Promise(resolve => window.addEventListener('keydown', key => {
        const look = () => {
            const image = picture();
            if (image && image.src !== before && image.complete && image.naturalWidth)
                resolve((performance.now() - key.timeStamp) / 1000);
            else requestAnimationFrame(look);
        };
        requestAnimationFrame(look);
    }, {once: true, capture: true}));
}"""
# Presses Play, and resolves with the new pictures a second from then until the last of `count`.
PLAY = """(box, count) => new Promise(resolve => {
    const image = box.querySelector('img'), start = performance.now();
    const button = box.querySelector('.artlab-play button');
    let last = image.src, seen = 0;
    const look = () => {
        if (image.complete && image.src !== last) [last, seen] = [image.src, seen + 1];
        if (seen < count && (seen < 5 || button.matches('.mod-active')))
            requestAnimationFrame(look);
        else resolve(1000 * seen / (performance.now() - start));
    };
    button.click();
    requestAnimationFrame(look);
})"""

# Counts the new pictures from now on.
COUNT = """box => {
    const image = box.querySelector('img');
    let last = image.src;
    box.seen = 0;
    (function look() {
        if (image.complete && image.src !== last) [last, box.seen] = [image.src, box.seen + 1];
        if (box.isConnected) requestAnimationFrame(look);
    })();
}"""
DRAG = 2  # seconds from one end of the player to the other


def show_all(name: str) -> dict[str, Any]:
    """In the kernel: the lab, one that prepares nothing, and the same code under `interact`."""
    use_style()
    kind = getattr(artlab.labs, name)
    lab, cold, twin = kind(), type(name, (kind,), {"ahead": False})(), kind()
    vars(cold).pop("ahead", None)  # a lab may have set its own
    cold.set()  # this tells its viewer
    main = lab.sliders[0]
    for each in lab, cold, twin:
        inner(each.widgets[main]).add_class("pressed")
    lab.view.add_class("ours")
    cold.view.add_class("cold")
    twin._busy = True  # its own canvas stays idle

    def redraw(value: Any) -> None:
        twin.adjust(main)
        twin.figure = plt.figure(figsize=twin.figsize, layout="constrained")
        twin.layout(twin.figure)
        twin.draw(**twin.values)
        plt.show()

    control = twin.widgets[main]
    plain = widgets.interactive(redraw, value=inner(control))
    display(lab, cold, plain.add_class("plain"))
    plain.update()
    last = lab.widgets[lab.sliders[-1]]
    return {
        "label": inner(control).description,
        "place": positions(control).index(twin.values[main]),
        "last": len(positions(control)) - 1,
        "frames": len(positions(last)) if isinstance(last, Player) and last.interval < QUICK else 0,
    }


def keys(place: int, last: int) -> list[tuple[str, bool]]:
    """Presses that go on while they can, and then turn back, and whether each value is new."""
    way, seen, result = 1 if 2 * place <= last else -1, {place}, []
    for _ in range(PRESSES):
        way = way if 0 <= place + way <= last else -way
        place += way
        result.append(("ArrowRight" if way > 0 else "ArrowLeft", place not in seen))
        seen.add(place)
    return result


def press(page: Any, selector: str, key: str) -> float:
    box = page.locator(selector)
    box.scroll_into_view_if_needed()
    box.locator(".pressed [role=slider]").first.focus()
    page.wait_for_timeout(150)
    box.evaluate(WATCH)
    page.keyboard.press(key)
    return page.evaluate("window.latency")


def drag(page: Any) -> list[str]:
    """Drag the player to its start: new pictures a second, and the wait for the last of them."""
    box = page.locator(".ours")
    box.scroll_into_view_if_needed()
    handle = box.locator(".artlab-play [role=slider]")
    track = box.locator(".artlab-play .noUi-base").bounding_box()
    box.evaluate(COUNT)
    handle.hover()
    page.mouse.down()
    start = time.perf_counter()
    while (share := (time.perf_counter() - start) / DRAG) < 1:
        page.mouse.move(track["x"] + track["width"] * (1 - share), track["y"])
    page.mouse.move(track["x"] - 5, track["y"])
    seen, rested = box.evaluate("box => box.seen"), time.perf_counter()
    page.wait_for_function("document.querySelector('.ours [aria-busy=false]')")
    late = time.perf_counter() - rested
    page.mouse.up()
    return [f"{seen / DRAG:.0f}", milliseconds(late)]


def time_lab(page: Any, name: str, about: dict[str, Any]) -> float:
    """Print a lab's row, and return its ratio."""
    presses = keys(about["place"], about["last"])
    sides = ".ours", ".plain", ".cold"
    times = [[press(page, side, key) for side in sides] for key, _ in presses]
    ours, theirs, cold = zip(*times, strict=True)
    jump = median(seconds for seconds, (_, new) in zip(cold, presses, strict=True) if new)
    speeds = [""] * 3
    if about["frames"]:
        speeds = [f"{page.locator('.cold').evaluate(PLAY, about['frames']):.0f}", *drag(page)]
    step, plain = median(ours), median(theirs)
    shown = map(milliseconds, (step, max(ours), jump, plain))
    row(name, about["label"], *shown, f"{plain / step:.1f}×", *speeds)
    return plain / step


def run(names: Sequence[str] = ()) -> None:
    sys.path.insert(0, str(ROOT / "tests"))
    import browser as drive

    columns = "Step, ms", "Slowest, ms", "Jump, ms", "`interact`, ms", "Ratio", "Play, frames/s"
    heading("Lab", "Control", *columns, "Drag, frames/s", "Then, ms")
    with (
        tempfile.TemporaryDirectory() as folder,
        drive.chromium() as chromium,
        drive.jupyterlab(folder) as server,
    ):
        start = f"import sys; sys.path.append({str(ROOT)!r})\nfrom benchmarks.labs import show_all"
        drive.write_notebook(Path(folder, "labs.ipynb"), start, "")
        page = drive.open_notebook(chromium, server, "labs.ipynb", device_scale_factor=2)
        ratios = []
        for name in names or [name for name in artlab.labs.__all__ if name.endswith("Lab")]:
            cell = f"{drive.NOTEBOOK}.model.cells.get(1).sharedModel"
            page.evaluate(f"code => {cell}.setSource(code)", f"about = show_all({name!r})")
            drive.run_all(page)
            page.locator(".plain img").wait_for()
            ratios.append(time_lab(page, name, literal_eval(drive.evaluate(page, "about"))))
    print(f"\nThe median ratio is {median(ratios):.1f}×, and the least {min(ratios):.1f}×.")


if __name__ == "__main__":
    run(sys.argv[1:])
