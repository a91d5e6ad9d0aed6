"""A pytest plugin that sends SciPy's transforms to ours, and logs what became of each call.

Importing it sets the backend for every thread. The log is the file that BACKEND_LOG names, which all
processes share. Each line has the kind of caller, the function and the outcome, with tabs between them.
"""

import copy
import inspect
import multiprocessing
import os
import threading

import numpy as np
import pytest
import scipy.fft
from scipy.fft import _pocketfft
from scipy.fft._backend import _ScipyBackend

import bandwright

_LOG = os.open(os.environ["BACKEND_LOG"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)


def _reason(method, args, kwargs):
    """Why a call may be declined. It is judged from the arguments, and not from what our code says."""
    name = method.__name__
    given = inspect.signature(method).bind(*args, **kwargs).arguments
    if name in ("fht", "ifht"):
        return "Hankel transform"
    if "dst" in name:
        return "sine transform"
    if given.get("type") in (1, 4):
        return "cosine type 1 or 4"
    if np.asarray(given["x"]).dtype.type in (np.longdouble, np.clongdouble):
        return "long double"
    try:
        _ScipyBackend.__ua_function__(method, *copy.deepcopy((args, kwargs)))
    except Exception:
        return "SciPy refuses it too"
    return f"no reason, in {os.environ.get('PYTEST_CURRENT_TEST')}"


class Counting:
    __ua_domain__ = bandwright.fft.__ua_domain__

    @staticmethod
    def __ua_function__(method, args, kwargs):
        result = bandwright.fft.__ua_function__(method, args, kwargs)
        outcome = _reason(method, args, kwargs) if result is NotImplemented else "served"
        caller = "main" if threading.current_thread() is threading.main_thread() else "thread"
        if multiprocessing.parent_process():
            caller = "process"
        os.write(_LOG, f"{caller}\t{method.__name__}\t{outcome}\n".encode())
        return result


scipy.fft.register_backend(Counting)
# SciPy's tests start their processes from a fork server.
multiprocessing.set_forkserver_preload([__name__])


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    """Pocketfft's tests import its functions, which bypass every backend. They get the public ones."""
    with pytest.MonkeyPatch.context() as patch:
        if isinstance(collector, pytest.Module) and "_pocketfft" in collector.path.parts:
            for module in (_pocketfft, _pocketfft.realtransforms):
                for name in set(scipy.fft.__all__) & set(vars(module)):
                    patch.setattr(module, name, getattr(scipy.fft, name))
        return (yield)
