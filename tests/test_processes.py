"""Worker processes, and how many cores they may use."""

import os
import subprocess
import sys

import pytest

from turnto import processes


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_busy_workers_end_with_a_parent_that_is_killed():
    script = (
        "import multiprocessing, time\n"
        "from turnto import processes\n"
        "with processes.workers(2, lambda *_: time.sleep(60), None, 'fork'):\n"
        "    print(*(each.pid for each in multiprocessing.active_children()), flush=True)\n"
        "    time.sleep(60)\n"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        assert len(parent.stdout.readline().split()) == 2
        parent.kill()
        # The workers hold its output open for as long as they live.
        assert parent.communicate(timeout=30)[0] == b""


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({}, 8),
        ({"cpu.max": "max 100000\n"}, 8),
        ({"cpu.max": "150000 100000\n"}, 2),
        ({"cpu.max": "9900000 100000\n"}, 8),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 8),
        ({"cpu/cpu.cfs_quota_us": "50000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 1),
    ],
)
def test_a_container_s_quota_limits_the_cores(files, cores, tmp_path, monkeypatch):
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(processes, "_GROUPS", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    assert processes.cores() == cores
