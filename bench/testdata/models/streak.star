# The longest run of heads.
params = {"flips": 100}

def start(p):
    return 0

def step(p, _):
    flips = [chance(1, 2) for _ in range(p.flips)]
    run, longest = 0, 0
    for heads in flips:
        run = run + 1 if heads else 0
        longest = max(longest, run)
    return done(longest = longest)
