"""The viewer and the pixel editor in JupyterLab, on a small lab that notes what it draws."""

import time
from urllib.parse import unquote

import pytest
from browser import (
    NOTEBOOK,
    PATIENCE,
    evaluate,
    labs,
    run_all,
    switch_to,
    write_notebook,
)

LAB = """
import time
from pathlib import Path

from artlab.labs.kit.base import Lab
from artlab.labs.kit.widgets import PixelEditor, Player, slider, switch

drawn, clicks = [], []

class ToyLab(Lab):
    '''A dot.'''
    def controls(self):
        return {
            "size": slider("size", 0.3, 0, 1, 0.1),
            "step": Player("step", 0, 2000),
            "hang": switch("hang"),
            "pixels": PixelEditor("pixels", [0] * 15, (3, 5)),
        }
    def layout(self, figure):
        self.ax = figure.add_axes((0, 0, 1, 1), xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[])
    def click(self, ax, x, y):
        clicks.append((round(float(x), 1), round(float(y), 1)))
    def draw(self, size, step, hang, pixels):
        drawn.append((size, step))
        while hang:
            Path("hanging").touch()
            time.sleep(0.05)
        self.ax.plot(size, step / 2000, "o")
        return f"size {size:g}, step {step}, ink {''.join(map(str, pixels))}"

lab = ToyLab()
lab
"""
BLANK = "0" * 15
# A kernel that waits for input is busy for just as long as the test wants.
HOLD_KERNEL = f"""box => new Promise(held => {{
    const caption = box.querySelector('.artlab-viewer p');
    window.captions = [];
    new MutationObserver(() => captions.push(caption.textContent))
        .observe(caption, {{childList: true}});
    const future = {NOTEBOOK}.sessionContext.session.kernel
        .requestExecute({{code: 'input()', allow_stdin: true}});
    future.onStdin = ({{header}}) => {{
        window.release = () => future.sendInputReply({{status: 'ok', value: ''}}, header);
        held();
    }};
}})"""


@pytest.fixture(scope="module", autouse=True)
def toy_notebook(page, folder):
    write_notebook(folder / "toy.ipynb", LAB)
    switch_to(page, "toy.ipynb")
    run_all(page)


@pytest.fixture
def lab(page):
    (lab,) = labs(page)
    lab.show()
    evaluate(page, "lab.reset()")
    reads(lab, f"size 0.3, step 0, ink {BLANK}")
    return lab


def reads(lab, words):
    lab.box.locator("[aria-busy=false]", has_text=words).wait_for()


def until(page, expression):
    deadline = time.monotonic() + PATIENCE
    while evaluate(page, expression) != "True":
        assert time.monotonic() < deadline, expression
        page.wait_for_timeout(50)


def test_a_prepared_step_needs_no_kernel_and_a_late_frame_is_never_shown(lab, page):
    page.mouse.move(0, 0)
    until(page, "{(0.4, 0), (0.5, 0)} <= {tuple(eval(s).values())[:2] for s in lab.viewer._frames}")
    lab.box.evaluate(HOLD_KERNEL)
    assert lab.press(lab.slider("size"), "ArrowRight")
    lab.slider("size").press("End")
    lab.slider("size").press("ArrowLeft")
    assert lab.image.evaluate("image => image.matches('[data-state=waiting] *')")
    lab.box.locator("[aria-busy=true] .artlab-caption").wait_for(state="hidden")
    assert float(lab.image.evaluate("image => getComputedStyle(image).opacity")) < 0.5
    page.evaluate("window.release()")
    reads(lab, "size 0.9")
    assert [words.split(",")[0] for words in page.evaluate("captions")] == ["size 0.4", "size 0.9"]


def test_a_lab_that_is_left_alone_prepares_only_the_nearest_frames(lab, page):
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur()")
    evaluate(page, "drawn.clear(), lab.set(size=0.5, step=9)")
    until(page, "len(set(drawn)) >= 9")
    page.wait_for_timeout(700)
    assert evaluate(page, "len(drawn)") == "9"  # its own, and two each way on the two sliders


def test_reset_ends_play_at_the_start(lab, page):
    lab.button("Play").tap()
    until(page, "max(step for _, step in drawn) > 40")
    assert "step 0," not in lab.caption()
    lab.button("Reset").tap()
    lab.button("Play").wait_for()
    page.wait_for_timeout(300)
    reads(lab, "step 0,")
    assert evaluate(page, "lab.values['step']") == "0"


def test_a_paused_picture_is_whole_and_its_own(lab, page):
    lab.button("Play").tap()
    page.wait_for_function("image => image.style.backgroundImage", arg=lab.image.element_handle())
    lab.button("Pause").tap()
    lab.button("Play").wait_for()
    until(page, f"lab.caption == {lab.caption()!r}")
    assert repr(unquote(lab.picture().partition(",")[2])) == evaluate(page, "lab.frame.svg")


def test_the_handles_have_names(lab):
    for name in ("size", "step"):
        assert lab.box.get_by_role("slider", name=name).count() == 1


def centre(lab, row, column):
    box = lab.box.get_by_label(f"row {row}, column {column}").bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_a_quick_stroke_has_no_gaps_and_the_right_button_does_not_paint(lab, page):
    page.mouse.move(**centre(lab, 2, 2))
    page.mouse.down(button="right")
    page.mouse.up(button="right")
    page.keyboard.press("Escape")
    page.mouse.move(**centre(lab, 0, 0))
    page.mouse.down()
    page.mouse.move(**centre(lab, 0, 4))
    page.mouse.up()
    reads(lab, "ink 11111")
    assert lab.caption().endswith("ink 111110000000000")


def test_a_finger_paints_and_taps(lab, page):
    screen = page.context.new_cdp_session(page)
    stroke = {"touchStart": [centre(lab, 0, 0)], "touchMove": [centre(lab, 2, 2)], "touchEnd": []}
    for kind, points in stroke.items():
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.wait_for_timeout(200)  # after a flick, Chromium uses the next tap to stop the motion
    reads(lab, "ink 100000100000100")
    box = lab.image.bounding_box()
    lab.image.tap(position={"x": 0.8 * box["width"], "y": 0.3 * box["height"]})
    until(page, "bool(clicks)")
    assert evaluate(page, "clicks") == "[(0.8, 0.7)]"


def test_interrupt_stops_a_lab(lab, page, folder):
    lab.box.get_by_label("hang").check()
    deadline = time.monotonic() + PATIENCE
    while not (folder / "hanging").exists():
        assert time.monotonic() < deadline
        page.wait_for_timeout(50)
    page.evaluate(f"{NOTEBOOK}.sessionContext.session.kernel.interrupt()")
    assert "interrupted" in lab.box.get_by_role("alert").inner_text()


def test_a_saved_notebook_shows_the_picture_and_its_cell_wakes_the_lab(lab, page):
    note = "Run this cell to wake the lab"
    assert not page.get_by_text(note).is_visible()
    page.evaluate("window.jupyterapp.commands.execute('docmanager:save')")
    page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
    switch_to(page, "toy.ipynb")
    error = page.get_by_text("model not found")
    error.wait_for(state="attached")
    assert page.get_by_role("img", name="size 0.3, step 0").is_visible()
    assert page.get_by_text(note).is_visible() and not error.is_visible()
    run_all(page)
    reads(labs(page)[0], "size 0.3")
