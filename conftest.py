"""Checks that a lecture's prose is true of its outputs, without putting assertions in the lecture.

``tests/claims/NAME.py`` belongs to ``notebooks/NAME.ipynb``. A line ``# %% CELL_ID`` starts a
section, which runs in the lecture's kernel just after nbval has run that cell. It sees the
lecture's variables, and the names that it sets stay its own. It also gets ``says`` and ``Notice``
from ``tests/prose.py``, with the lecture's text already given to them.
"""

import re
from collections.abc import Generator
from pathlib import Path

import pytest

CLAIMS = Path(__file__).parent / "tests" / "claims"
collect_ignore = [str(CLAIMS), "tests/children"]
pytest_plugins = ["cores", "kernels"]  # in tests/


def claims_by_cell(path: Path) -> dict[str, str]:
    """Each section's code. Empty lines in front keep its line numbers those of the file."""
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    sections: dict[str, str] = {}
    for found in re.finditer(r"^# %% (\S+).*?(?=^# %% |\Z)", text, re.MULTILINE | re.DOTALL):
        assert found[1] not in sections, f"{path.name} has two sections for {found[1]}"
        sections[found[1]] = "\n" * text.count("\n", 0, found.start()) + found[0]
    return sections


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    yield
    if item.path.parent.name != "notebooks" or not hasattr(item, "cell"):
        return
    path = CLAIMS / f"{item.path.stem}.py"
    sections = claims_by_cell(path)
    if item.cell_num == 0:
        unknown = set(sections) - {c.id for c in item.parent.nb.cells if c.cell_type == "code"}
        assert not unknown, f"{path.name} names code cells that the lecture lacks: {unknown}"
    if code := sections.get(item.cell.id):
        arguments = (code, str(path), str(item.path), item.cell.id)
        reply = item.parent.kernel.kc.execute_interactive(
            f"__import__('sys').path.append({str(CLAIMS.parent)!r})\n"
            f"__import__('prose').run(*{arguments!r}, globals())",
            store_history=False,
            output_hook=lambda message: None,
        )["content"]
        assert reply["status"] == "ok", "\n".join(reply["traceback"])
