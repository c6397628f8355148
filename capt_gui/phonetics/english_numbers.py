"""Written numbers, times, dates and sums of money as English words, the usual reading first."""

MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip

_LONGEST_NUMBER = 15
_YEARS = range(1100, 2100)


def _spelt(number: int, kind: str = "cardinal") -> str:
    # Imported here because it loads every language it knows, and most prompts have no digit.
    from num2words import num2words

    return str(num2words(number, to=kind)).replace(",", "").replace("-", " ")


def _with_and_without_and(words: str) -> list[str]:
    readings = [words.replace(" and ", " "), words]
    if words.startswith(("one hundred", "one thousand", "one million")):
        readings.append("a" + words.removeprefix("one"))
    return list(dict.fromkeys(readings))


def digit_by_digit(digits: str) -> list[str]:
    words = " ".join(_spelt(int(digit)) for digit in digits if digit.isdigit())
    return list(dict.fromkeys([words, words.replace("zero", "oh")]))


def quantity(written: str) -> list[str]:
    """An amount, with or without thousands commas and a decimal point."""
    whole, _, decimals = written.replace(",", "").partition(".")
    if len(whole) > _LONGEST_NUMBER or (len(whole) > 1 and whole.startswith("0")):
        wholes = digit_by_digit(whole)
    else:
        wholes = _with_and_without_and(_spelt(int(whole or 0)))
    if not decimals:
        return wholes
    if whole in ("", "0"):
        wholes = ["zero", "", "nought"] if whole else ["", "zero"]
    return [f"{w} point {d}".strip() for d in digit_by_digit(decimals) for w in wholes]


def bare_number(written: str) -> list[str]:
    """A number with no unit, which may also be a year or a label such as a room's."""
    readings = quantity(written)
    if written == "0":
        return [*readings, "oh", "nought"]
    if not written.isdigit() or written.startswith("0"):
        return readings
    if int(written) in _YEARS:
        return _with_and_without_and(_spelt(int(written), "year")) + readings
    if len(written) >= 3 and not written.endswith("00"):
        return readings + digit_by_digit(written)[::-1]
    return readings


def ordinal(written: str) -> list[str]:
    digits = written.replace(",", "")
    if len(digits) > _LONGEST_NUMBER:
        return digit_by_digit(digits)
    return _with_and_without_and(_spelt(int(digits), "ordinal"))


def decade(digits: str) -> list[str]:
    words = bare_number(digits)[0]
    return [words[:-1] + "ies" if words.endswith("y") else words + "'s"]


def clock_time(hours: str, minutes: str) -> list[str]:
    hour, minute = _spelt(int(hours)), _spelt(int(minutes))
    if minutes == "00":
        return [f"{hour} o'clock", hour] if int(hours) <= 12 else [f"{hour} hundred", hour]
    return [f"{hour} oh {minute}" if minutes.startswith("0") else f"{hour} {minute}"]


def fraction(top: str, bottom: str) -> list[str]:
    upper, lower = _spelt(int(top)), _spelt(int(bottom))
    plain = [f"{upper} over {lower}", f"{upper} {lower}", f"{upper} out of {lower}"]
    if not 0 < int(top) < int(bottom):
        return plain
    names = {2: ["half"], 4: ["quarter", "fourth"]}.get(int(bottom), ordinal(bottom)[:1])
    if int(top) == 1:
        return [f"{one} {name}" for name in names for one in ("one", "a")] + plain[:1]
    return [f"{upper} {name}s" for name in names] + plain[::2]


def date(first: str, second: str, third: str) -> list[str]:
    """Both orders of day and month where both can be; empty if it is no date."""
    if len(first) == 4:
        year, orders = first, [(second, third)]
    else:
        year, orders = third, [(first, second), (second, first)]
    readings = []
    for month, day in orders:
        if 1 <= int(month) <= 12 and 1 <= int(day) <= 31:
            name, nth, said_year = MONTHS[int(month) - 1], ordinal(day)[0], bare_number(year)[0]
            readings += [f"{name} {nth} {said_year}", f"the {nth} of {name} {said_year}"]
    return readings


def money(written: str, unit: tuple[str, str], small_unit: tuple[str, str] | None) -> list[str]:
    """Each unit is its singular and its plural."""
    whole, _, decimals = written.partition(".")
    if len(decimals) != 2 or small_unit is None:
        return [f"{amount} {unit[written != '1']}" for amount in quantity(written)]
    large = [f"{amount} {unit[whole != '1']}" for amount in quantity(whole)]
    cents = _spelt(int(decimals))
    small = f"{cents} {small_unit[decimals != '01']}"
    if decimals == "00":
        return large
    if whole in ("", "0"):
        return [small]
    return [
        f"{large[0]} and {small}",
        f"{large[0]} {cents}",
        f"{quantity(whole)[0]} {cents}",
        f"{large[0]} {small}",
        *(f"{other} {cents}" for other in large[1:]),
    ]
