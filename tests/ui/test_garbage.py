import threading
from concurrent.futures import ThreadPoolExecutor


def test_cycles_made_by_a_worker_are_freed_on_the_interfaces_thread(qtbot):
    freed_on = set()

    class Cycle:
        def __init__(self):
            self.itself = self

        def __del__(self):
            freed_on.add(threading.current_thread())

    with ThreadPoolExecutor(1) as worker:
        worker.submit(lambda: all(Cycle() for _ in range(20_000)))
    qtbot.waitUntil(lambda: bool(freed_on))
    assert freed_on == {threading.main_thread()}
