"""Pairing a roster's rows of one name with the learners of that name, without guessing."""

from collections import Counter, defaultdict
from typing import NamedTuple
from uuid import UUID

from capt_gui.classroom.records import Learner

Namesakes = dict[Learner, set[UUID]]
"""Each with their classes."""

_DEGREES_OF_DOUBT = 6
# For rows and for learners. Turning both round at once would give the same pairs again.
_OTHER_ORDERS = ((1, -1), (-1, 1))


class Wish(NamedTuple):
    """What a row asks for."""

    class_id: UUID | None
    choices: tuple[tuple[str, object], ...]
    """Fields of `Learner`, with their values."""

    def differs_from(self, learner: Learner) -> bool:
        return any(getattr(learner, field) != value for field, value in self.choices)


def sure_pairs(rows: dict[int, Wish], learners: Namesakes) -> dict[int, Learner] | None:
    """None if the mere order of the rows or the learners would decide what happens to someone."""

    def outcome(pairs: dict[int, Learner]) -> object:
        changed = {
            learner: rows[line]
            for line, learner in pairs.items()
            if rows[line].differs_from(learner)
            or rows[line].class_id not in (None, *learners[learner])
        }
        return changed, Counter(wish for line, wish in rows.items() if line not in pairs)

    pairs = _pairs(rows, learners)
    others = (
        _pairs(dict([*rows.items()][::row_step]), dict([*learners.items()][::learner_step]))
        for row_step, learner_step in _OTHER_ORDERS
    )
    return pairs if all(outcome(other) == outcome(pairs) for other in others) else None


def _pairs(rows: dict[int, Wish], learners: Namesakes) -> dict[int, Learner]:
    """The surest first, then the rows with the fewest learners to spare, and no learner twice."""
    waiting: dict[Wish, list[int]] = defaultdict(list)
    for line, wish in rows.items():
        waiting[wish].append(line)
    free, pairs = dict(learners), {}
    for doubt in range(_DEGREES_OF_DOUBT):
        fitting = {
            wish: [each for each, classes in free.items() if _doubt(each, classes, wish) == doubt]
            for wish, lines in waiting.items()
            if lines
        }
        while fitting:
            spare = {
                wish: sum(each in free for each in found) - len(waiting[wish])
                for wish, found in fitting.items()
            }
            wish = min(spare, key=spare.__getitem__)
            for learner in fitting.pop(wish):
                if learner in free and waiting[wish]:
                    pairs[waiting[wish].pop(0)] = learner
                    del free[learner]
    return pairs


def _doubt(learner: Learner, classes: set[UUID], wish: Wish) -> int | None:
    """Least for one in the wanted class, then in none, then in any; and for the same choices.

    None for a namesake in another class, who is taken to be someone else.
    """
    if wish.class_id and classes and wish.class_id not in classes:
        return None
    by_class = 0 if wish.class_id in classes else 4 if classes else 2
    return by_class + wish.differs_from(learner)
