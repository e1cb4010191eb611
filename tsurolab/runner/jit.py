"""numba compilation with a disk cache that is never stale.

numba's own cache notices an edit only in the compiled function's file, and misses closures over other kernels. Here a
cache entry is named after a digest of all that the function can reach: source files, constants and closure variables.
"""

import hashlib
import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """Compile a function that Python calls: cached on disk, and run without the GIL. It may be a closure."""
    return _cached(function)


def compiled_lean(function: F) -> F:
    """As `compiled`, with no reference counting: quicker to compile and to run, but it cannot make an array."""
    return _cached(function, _nrt=False)


def inner(function: F) -> F:
    """Compile a function that only compiled code calls. It cannot make an array, and may recurse."""
    return _inner(function)


def inline(function: F) -> F:
    """As `inner`, for a function that is to be inlined wherever it is called."""
    return _inner(function, forceinline=True)


def _inner(function: F, **options: bool) -> F:
    return cast(
        F, _jit(function, _Inner, _nrt=False, no_cpython_wrapper=True, pipeline_class=_InnerCompiler, **options)
    )


def _cached(function: F, **options: bool) -> F:
    dispatcher = _jit(function, _Named, nogil=True, **options)
    with suppress(RuntimeError, OSError):  # where no folder can be written, compile afresh in each run
        dispatcher._cache = _DigestCache(function)
    return cast(F, dispatcher)


def _jit(function: Callable[..., Any], kind: type, **options: object) -> Any:
    _source_digest(function.__code__.co_filename)
    dispatcher = numba.njit(function, no_cfunc_wrapper=True, error_model="numpy", **options)
    dispatcher.__class__ = kind
    return dispatcher


class _Named(CPUDispatcher):  # type: ignore[misc]
    """Gives each closure a symbol of its own. Cached closures that share one could run each other's code."""

    def compile(self, signature: Any) -> Any:
        if self.py_func.__closure__:
            self.py_func.__qualname__ = f"{self.py_func.__code__.co_qualname}_{_digest(self.py_func)}"
        return super().compile(signature)


class _Inner(_Named):
    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        # numba would compile the function again for each constant, and each width of integer, that it is given.
        plain = map(numba.types.unliteral, arguments)
        widened = (numba.int64 if kind in numba.types.signed_domain else kind for kind in plain)
        return super().get_call_template(tuple(widened), keywords)

    def __call__(self, *arguments: object) -> None:
        # Without its Python wrapper, numba would crash the interpreter.
        raise TypeError(f"{self.__name__} can be called only from compiled code")


class _LinkedOnly(JITCodeLibrary):  # type: ignore[misc]
    """An inner function is optimised and turned into machine code as a part of its caller, so here it is neither."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> Any:
        return self

    def set_env(self, name: str, environment: object) -> None:
        pass


class _InnerCompiler(Compiler):  # type: ignore[misc]
    def __init__(self, typing: Any, target: Any, library: Any, *others: Any) -> None:
        super().__init__(typing, target, _LinkedOnly(target.codegen(), "inner"), *others)


class _DigestCache(FunctionCache):  # type: ignore[misc]
    """One index file for each digest, so that processes which compile at once cannot mix their entries."""

    def _index_key(self, signature: Any, codegen: Any) -> tuple[str]:
        return (self._digest,)

    def _select(self, signature: Any, codegen: Any) -> None:
        self._digest = _digest(self._py_func, str(signature), str(codegen.magic_tuple()), sys.version)
        name = f"{self._py_func.__name__}-{self._digest}"
        self._cache_file = IndexDataCacheFile(self._cache_path, name, self._digest)

    def load_overload(self, signature: Any, context: Any) -> Any:
        self._select(signature, context.codegen())
        try:
            return super().load_overload(signature, context)
        except Exception:  # a damaged entry is compiled again
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        self._select(signature, result.codegen)
        with suppress(OSError):  # a full or read-only disk costs only time
            super().save_overload(signature, result)


def _digest(function: FunctionType, *context: str) -> str:
    facts = [*context, _source_digest(__file__), *_facts(function, set())]
    return hashlib.sha256("\n".join(facts).encode()).hexdigest()[:24]


@cache
def _source_digest(filename: str) -> str:
    # Read when the function is defined, so that a later edit is not credited to the code already loaded.
    try:
        return hashlib.sha256(Path(filename).read_bytes()).hexdigest()
    except OSError:
        return ""


def _facts(value: object, seen: set[int], names: tuple[str, ...] = ()) -> Iterator[str]:
    """All that compiled code could have frozen of `value`."""
    value = getattr(value, "py_func", None) or getattr(value, "_defn", None) or value
    if isinstance(value, FunctionType):
        yield value.__code__.co_qualname
        if id(value) not in seen and not value.__module__.startswith(("numba.", "numpy", "llvmlite.")):
            seen.add(id(value))
            yield from _function_facts(value, seen)
    elif isinstance(value, ModuleType):
        yield f"{value.__name__} {getattr(value, '__version__', '')}"
        for name in names:
            if name in vars(value) and not isinstance(vars(value)[name], ModuleType):
                yield from _facts(vars(value)[name], seen)
    elif isinstance(value, np.ndarray):
        yield f"{value.dtype} {value.shape} {hashlib.sha256(value.tobytes()).hexdigest()}"
    elif isinstance(value, tuple):
        yield f"{len(value)} {getattr(value, '_fields', '')}"
        for item in value:
            yield from _facts(item, seen)
    elif inspect.isclass(value):
        yield f"{value.__qualname__} {getattr(value, '_fields', '')} {getattr(value, '__members__', '')}"
    elif isinstance(value, int | float | complex | str | bytes | np.generic | np.dtype | numba.types.Type | None):
        yield repr(value)


def _function_facts(function: FunctionType, seen: set[int]) -> Iterator[str]:
    codes = list(_codes(function.__code__))
    names = tuple(dict.fromkeys(name for code in codes for name in code.co_names))
    yield _source_digest(function.__code__.co_filename)
    for code in codes:  # a notebook cell has no source file
        yield code.co_code.hex()
        yield from _facts((code.co_names, code.co_consts), seen)
    yield from _facts(function.__defaults__, seen)
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # a cell that was never filled
            yield from _facts(cell.cell_contents, seen, names)
    for name in names:
        if name in function.__globals__:
            yield from _facts(function.__globals__[name], seen, names)


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)
