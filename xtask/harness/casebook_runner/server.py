"""Answers requests until `casebook` hangs up. A request names a function of this package."""

import faulthandler
import importlib
import os
import signal
import sys

from . import channel, failures


def serve() -> None:
    prefix, stack_path = sys.argv[1:]
    del sys.argv[1:]  # a user's file may parse them
    requests = channel.open_channel(prefix)
    # After a crash or a hang, `casebook` reads from this file where the code was.
    stack_file = open(stack_path, "w")
    faulthandler.enable(stack_file, all_threads=False)
    if hasattr(signal, "SIGUSR1"):
        faulthandler.register(signal.SIGUSR1, stack_file, all_threads=False)
    channel.send("started", os.getpid())
    for request in requests:
        module, function = request["call"].split(".")
        try:
            handler = getattr(importlib.import_module(f"{__package__}.{module}"), function)
            channel.send("reply", handler(**request["arguments"]))
        except BaseException as error:  # also the SystemExit of a user's script
            channel.send("failure", failures.describe(error))
    sys.stderr.flush()
    os._exit(0)  # a thread that the user's code left running must not keep the GPU
