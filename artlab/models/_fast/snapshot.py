"""What a loop is made of, so that compiled code is never used for a rule that has changed."""

import inspect
from collections.abc import Callable
from types import CodeType
from typing import Any


class Snapshot:
    """A loop with every function and constant that it uses, at any depth, as they are now."""

    def __init__(self, loop: Callable) -> None:
        self.loop = loop
        self._codes: dict[Callable, CodeType] = {}
        self._globals: list[tuple[dict[str, Any], str, Any]] = []
        self._add(loop)
        constants = [(n, v) for _, n, v in self._globals if not inspect.isfunction(v)]
        functions = [(f.__name__, _bound(f), _contents(c)) for f, c in self._codes.items()]
        self.text = repr((functions, constants))  # equal in two processes if the code is equal

    def is_current(self) -> bool:
        """Whether nothing has been replaced or reloaded since."""
        return all(f.__code__ is code for f, code in self._codes.items()) and all(
            module.get(name) is value for module, name, value in self._globals
        )

    def _add(self, function: Callable) -> None:
        self._codes[function] = function.__code__
        for name, value in globals_used(function).items():
            self._globals.append((function.__globals__, name, value))
            if inspect.isfunction(value) and value not in self._codes:
                self._add(value)


def globals_used(function: Callable) -> dict[str, Any]:
    """The functions, constants and modules that ``function`` takes from its own module."""
    module = function.__globals__
    return {name: module[name] for name in _names(function.__code__) if name in module}


def _bound(function: Callable) -> tuple:
    """The values that a function took with it when it was made."""
    return function.__defaults__, [cell.cell_contents for cell in function.__closure__ or ()]


def _names(code: CodeType) -> list[str]:
    inner = (name for part in code.co_consts if inspect.iscode(part) for name in _names(part))
    return [*code.co_names, *inner]


def _contents(code: CodeType) -> tuple:
    constants = [_contents(part) if inspect.iscode(part) else part for part in code.co_consts]
    return code.co_code, code.co_names, constants
