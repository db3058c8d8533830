"""Runs programs for the benchmarks."""
import json
import os
import subprocess
import sys
import tempfile
import time


def run(*command):
    """What the command prints, its seconds, and its peak memory in MB."""
    print(" ", *command, file=sys.stderr)
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        output.seek(0)
        text = output.read()
    if status != 0:
        sys.exit(f"{text}\n{command[0]} failed")
    return text, seconds, usage.ru_maxrss // 1024


def figures(*command):
    """The last JSON object that the command prints."""
    text = run(*command)[0]
    return json.JSONDecoder().raw_decode(text, text.rindex("{"))[0]


def ratio(theirs, ours, goal):
    return f"{theirs / ours:.1f}×" + ("" if theirs / ours >= goal else " (short)")
