"""Prints cases for expect.py that are too long to be written out."""

TEN = "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]"
STEPS = "!1  the expression takes more than 50000000 steps [limit]"
NESTS = "!2  the expression nests more than 256 deep [limit]"

loops = "".join(f"{TEN}.all(v{n}, " for n in range(12))
runaway = loops + " + ".join(f"v{n}" for n in range(12)) + " >= 0" + ")" * 12
wrapped = "[" * 100 + "x" + "]" * 100
many = "'0123456789'" + ".replace('', '0123456789')" * 4 + ".split('')"

for case in [
    ("(" * 256 + "1" + ")" * 256, "=>  1"),
    ("(1 > " * 5000 + "1" + ")" * 5000, "!2  brackets nest more than 256 deep [limit]"),
    ("1" + " + 1" * 255, "=>  256"),
    ("1" + " + 1" * 256, NESTS),
    ("!" * 20000 + "true", NESTS),
    ("{}" + ".a" * 20000, NESTS),
    ("true ? 1 : " * 5000 + "1", NESTS),
    ("false || " * 5000 + "true", "=>  true"),
    # Unlike other errors, a limit is not outweighed.
    (runaway + " || true", STEPS),
    ("size(['ab']" + ".map(x, x + x)" * 60 + ")", STEPS),
    ("size([[1]]" + ".map(x, x + x)" * 60 + ")", STEPS),
    ("[1]" + ".map(x, [x, x])" * 60, STEPS),
    ("[1]" + ".map(x, {1: x, 2: x})" * 60 + ".distinct()", STEPS),
    ("[1]" + ".map(x, [x, x])" * 60 + ".flatten(99)", STEPS),
    ("'0123456789'" + ".replace('', '0123456789')" * 20, STEPS),
    ("[1]" + f".map(x, {wrapped})" * 3, "!1  a value nests more than 256 deep [limit]"),
    # Searching or computing the long list anew for each element would pass the limit.
    (f"{many}.exists(x, x + '!' in {many})", "=>  false"),
]:
    print(*case, sep="  ")
