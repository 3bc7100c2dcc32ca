"""Drives bCNC's own sender, without its window: drive_bcnc.py PORT JOB.

Streams the job with a hold and a resume on the way, jogs 5 mm in X, and stops as bCNC's Stop button does.
Exits with a message if bCNC sees a refusal or does not see what it waits for.
"""

import sys
import time

HOME = "/usr/share/bcnc/bCNC"
sys.path += [HOME, HOME + "/lib", HOME + "/controllers"]

import Utils

Utils.loadConfiguration(systemOnly=True)

from CNC import CNC, WAIT
from Sender import Sender


class Windowless(Sender):
    def disable(self):
        """The application greys out its buttons here."""

    def wait_until(self, what, condition):
        deadline = time.monotonic() + 20
        while not condition():
            while not self.log.empty():
                kind, text = self.log.get()
                if kind == Sender.MSG_ERROR or "Garbage" in str(text):
                    sys.exit(f"bCNC reports {text!r} after {CNC.vars['errline']!r}")
            if time.monotonic() > deadline or not self.thread.is_alive():
                sys.exit(f"bCNC did not see {what}: its state is {CNC.vars['state']!r}")
            time.sleep(0.02)

    def wait_for_state(self, state):
        self.wait_until(state, lambda: CNC.vars["state"] == state)

    def wait_for_answers(self):
        """Until the queue is sent, every line is answered and the machine is still."""
        self.queue.put((WAIT,))
        self.wait_until("every answer", self.queue.empty)
        time.sleep(0.02)
        self.wait_until("every answer", lambda: not self.sio_wait)
        self.wait_for_state("Idle")


def drive(sender, job):
    sender.wait_for_state("Idle")
    sender.viewSettings()
    sender.wait_until("the settings", lambda: CNC.vars.get("grbl_32") == "1")
    sender.wait_for_answers()

    sender.load(job)
    sender.initRun()
    sender.gcode.compile(sender.queue)
    sender.wait_until("the laser cutting", lambda: CNC.vars["curspindle"] > 0)
    sender.feedHold()
    sender.wait_for_state("Hold:0")
    sender.resume()
    sender.wait_for_state("Run")
    sender.wait_for_answers()
    sender.runEnded()

    target = CNC.vars["mx"] + 5
    sender.mcontrol.jog("X5")
    sender.wait_until("the end of the jog", lambda: abs(CNC.vars["mx"] - target) < 0.02)
    sender.wait_for_answers()

    # After its reset, bCNC sends the words of $G back.
    sender.purgeController()
    sender.wait_for_state("Idle")
    sender.wait_for_answers()


def main(port, job):
    sender = Windowless()
    sender.open(f"socket://127.0.0.1:{port}", 115200)
    try:
        drive(sender, job)
    finally:
        sender.thread = None


main(*sys.argv[1:])
