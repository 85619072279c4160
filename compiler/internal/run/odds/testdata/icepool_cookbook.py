"""The rows of docs/cookbook.md in Icepool. Prints a line of JSON for each: the least CPU time of some runs, and the odds.

Each run is a fresh fork after the import, so start-up is not counted and nothing is cached.
"""
import json
import os
import sys
import time
from fractions import Fraction

import icepool
from icepool import Deck, Die, Pool, d, d6, d8, d10, d12, d20, d100


def digits(items):
    return int("".join(map(str, items)) or 0)


def blow(needs, damage):
    return (d20 >= needs).if_else(damage, 0)


def fight_round(heal=0):
    def step(state, dealt, taken):
        mine, theirs = state
        if mine <= 0 or theirs <= 0:
            return state
        theirs = min(theirs + heal, 20) - dealt if heal else theirs - dealt
        return (1, 0) if theirs <= 0 else (0, 1) if taken >= mine else (mine - taken, theirs)
    return step, blow(9, d8 + 2), blow(11, d6 + 1)


def fight(start, heal=0):
    return start.map(*fight_round(heal), star=False, repeat="inf").map(lambda mine, theirs: theirs <= 0)


def fight_rounds():
    return Die([(20, 20)]).map_and_time(*fight_round(), star=False, repeat=20).marginals[1]


def death_saves():
    def step(state, n):
        passed, failed = state
        if passed >= 3 or failed >= 3:
            return state
        return passed + (3 if n == 20 else n >= 10), failed + (2 if n == 1 else n < 10)
    return Die([(0, 0)]).map(step, d20, star=False, repeat="inf").marginals[0] >= 3


def challenge():
    def step(state, passed):
        return state if state[0] == 6 or state[1] == 3 else (state[0] + passed, state[1] + (not passed))
    return Die([(0, 0)]).map(step, d20 + 6 >= 15, star=False, repeat="inf").marginals[0] == 6


def usage():
    step = lambda sides: sides if sides < 4 else (d(sides) <= 2).if_else(sides - 2, sides)
    return Die([12]).map_and_time(step, repeat=80).marginals[1]


def battle(ours, theirs):
    pairs = min(ours, theirs)
    return d6.pool(ours).highest(pairs).sort_pair(">", d6.pool(theirs).highest(pairs), extra="drop").size()


def invasion():
    battles = {(a, b): battle(a, b) for a in (1, 2, 3) for b in (1, 2)}

    def step(a, b):
        if a == 0 or b == 0:
            return a, b
        return battles[min(a, 3), min(b, 2)].map(lambda wins: (a - min(a, b, 2) + wins, b - wins))
    return Die([(10, 10)]).map(step, repeat="inf").marginals[1] == 0


def yahtzee():
    @icepool.multiset_function
    def both(dice):
        return dice.keep_outcomes([1]).size(), dice.largest_count()
    step = lambda kept: kept if kept == 5 else both(d6.pool(5 - kept)).map(lambda ones, alike: max(kept + ones, alike))
    return Die([0]).map(step, repeat=3) == 5


def craps():
    two = 2 @ d6
    return two.map(lambda point: point in (7, 11) if point in (2, 3, 7, 11, 12)
                   else two.filter([point, 7], depth="inf") == point)


def pig():
    def step(state, die):
        return state if state[1] or state[0] >= 20 else (0, True) if die == 1 else (state[0] + die, False)
    return Die([(0, False)]).map(step, d6, star=False, repeat="inf").marginals[0]


def vector(die, *tests):
    return die.map(lambda n: icepool.Vector([int(test(n)) for test in tests]))


ROWS = {
    "2d20kh1 + 5 >= 15": lambda: d20.highest(2) + 5 >= 15,
    "4d6kh3": lambda: d6.highest(4, 3),
    "max(pool(6, 4d6kh3))": lambda: d6.highest(4, 3).highest(6),
    "total(2, reroll(d6, it <= 2))": lambda: 2 @ d6.reroll([1, 2], depth=1),
    "max(pool(2, reroll(d20, it == 1)))": lambda: d20.reroll([1], depth=1).highest(2),
    "item(pool(3, d20), 2)": lambda: d20.middle(3),
    "4dF + 2 >= 3": lambda: 4 @ Die([-1, 0, 1]) + 2 >= 3,
    "max(d8!, d6!)": lambda: icepool.highest(d8.explode(depth=10), d6.explode(depth=10)),
    "d6! - d6!": lambda: d6.explode(depth=10) - d6.explode(depth=10),
    "7d10!kh3": lambda: d10.explode(depth=10).highest(7, 3),
    "explode(d100, it >= 96)": lambda: d100.explode(range(96, 101), depth=10),
    "until(d6 - d6, it != 0) > 0": lambda: (d6 - d6).reroll([0], depth="inf") > 0,
    "count(20, reroll(d6, it == 1) >= 3 and d6 >= 4 and d6 < 5)": lambda: 20 @ ((d6.reroll([1], depth=1) >= 3) & (d6 >= 4) & (d6 < 5)),
    "bonus_die(45).passed": lambda: (d10 - 1).map(lambda units: (d10 - 1).map(lambda tens: 10 * tens + units or 100).lowest(2)) <= 45,
    "action(2).beaten": lambda: (d6 + 2).map(lambda score: 2 @ (d10 < min(score, 10))),
    "count(pool(8, d10, again = it == 10), it >= 8)": lambda: 8 @ Die([0] * 7 + [1, 1, 1 + icepool.Again], again_depth=10, again_end=0),
    "max(0, total(7, d[-1,0,0,0,0,1,1,1,1,1]))": lambda: (7 @ Die([-1, 0, 0, 0, 0, 1, 1, 1, 1, 1])).clip(0, None),
    "vampire(8).successes": lambda: (8 @ vector(d10, lambda n: n >= 6, lambda n: n == 10)).map(lambda v: v[0] + v[1] // 2 * 2),
    "shadowrun(6).disaster": lambda: (6 @ vector(d6, lambda n: n >= 5, lambda n: n == 1)).map(lambda v: v[0] == 0 and v[1] > 3),
    "count(6, reroll(d6, it != 1 and it != 6) == 6)": lambda: 6 @ (d6.reroll([2, 3, 4, 5], depth=1) == 6),
    "highest(pool(4, d6), 2)": lambda: d6.pool(4).highest(2).expand().map(lambda low, high: 10 * high + low),
    "sum(highest(keep([d6, d8, d8, d10, d12], it > 1), 2))": lambda: Pool([die.map({1: 0}) for die in (d6, d8, d8, d10, d12)]).highest(2).sum(),
    "count(sets(pool(10, d10)), it >= 2)": lambda: d10.pool(10).keep_counts(">=", 2).unique().size(),
    "matches(pool(10, d10))": lambda: d10.pool(10).largest_count(),
    "highest_set(8).height": lambda: d10.pool(8).keep_counts(">=", 2).highest(1).sum(),
    "ties(10).tied": lambda: d10.pool(10).highest_outcome_and_count().marginals[1],
    "sets(pool(5, d6))": lambda: d6.pool(5).all_counts().map(digits, star=False),
    "straight(pool(5, d6)) == 5": lambda: d6.pool(5).largest_straight() == 5,
    "beats(pool(3, d6), pool(2, d6))": lambda: battle(3, 2),
    "overdrive(11, 11).best": lambda: (d6.pool(11) - d6.pool(11)).highest(1).sum(),
    "face_to_face(4, 13, 2, 11).hits": lambda: d20.map(lambda n: n if n <= 11 else 0).highest(2).map(lambda best: 4 @ d20.map(lambda n: best < n <= 13)),
    "count(draw(7, library), it.land)": lambda: Deck({1: 24, 0: 36}).deal(7).sum(),
    "max(draw(2, modifier).bonus)": lambda: Deck({-2: 1, -1: 5, 0: 6, 1: 5, 2: 1}).deal(2).highest(1).sum(),
    "sets(draw(5, deck).rank)": lambda: Deck(range(2, 15), times=4).deal(5).all_counts().map(digits, star=False),
    "fight(20, 20).won": lambda: fight(Die([(20, 20)])),
    "fight(20, 20).rounds": fight_rounds,
    "fight(3d8, 4d8).won": lambda: fight(icepool.tupleize(3 @ d8, 4 @ d8)),
    "troll(20, 20).won": lambda: fight(Die([(20, 20)]), heal=1),
    "death_saves().lives": death_saves,
    "challenge().passed": challenge,
    "usage(12).uses": usage,
    "saving_roll().sum": lambda: icepool.map(lambda a, b: a + b + icepool.Again if a == b else a + b, d6, d6, again_depth=25, again_end=0),
    "invasion(10, 10).taken": invasion,
    "yahtzee().made": yahtzee,
    "craps().won": craps,
    "pig(20).score": pig,
}


def run(work):
    reader, writer = os.pipe()
    if os.fork() == 0:
        start = time.process_time()
        die = work()
        odds = {int(outcome): Fraction(weight, die.denominator()) for outcome, weight in die.items()}
        seconds = time.process_time() - start
        with os.fdopen(writer, "w") as pipe:
            json.dump({"seconds": seconds, "odds": {outcome: str(p) for outcome, p in odds.items()}}, pipe)
        os._exit(0)
    os.close(writer)
    with os.fdopen(reader) as pipe:
        result = json.load(pipe)
    os.wait()
    return result


if __name__ == "__main__":
    sys.set_int_max_str_digits(0)
    for row in sys.argv[1:] or ROWS:
        runs = [run(ROWS[row])]
        runs += [run(ROWS[row]) for _ in range(4 if runs[0]["seconds"] < 1 else 0)]
        print(json.dumps({"row": row, **min(runs, key=lambda r: r["seconds"])}), flush=True)
