"""How far the senses of 200 uses agree with those of 300, on the uses that the two maps share."""

from statistics import mean

from benchmarks.gold import run
from benchmarks.timing import arguments
from interp_core.mathematics.agreement import b_cubed

VERBS = "run hold break take make set turn keep"


def senses(word, limit):
    found = run("map", word, "--limit", limit)
    return {point["id"]: point["cluster"] for point in found["points"]}


def main():
    scores = []
    for word in arguments(__doc__, words=VERBS).words.split():
        small = senses(word, 200)
        large = senses(word, 300)
        scores.append(b_cubed(list(small.values()), [large[id] for id in small]))
        counts = [len(set(each.values())) for each in (small, large)]
        print(f"  {word}: {scores[-1]:.2f}, with {counts[0]} and {counts[1]} senses", flush=True)
    print(f"B-cubed {mean(scores):.3f}")


if __name__ == "__main__":
    main()
