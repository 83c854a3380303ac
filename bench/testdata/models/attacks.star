# Attacks with advantage, whose damage dice are rolled again, once, on a 1 or a 2.
params = {"attacks": 10}

def attack():
    best = max(roll(20), roll(20))
    if best < 8:
        return 0
    damage = 4
    for _ in range(4 if best == 20 else 2):
        face = roll(6)
        damage += roll(6) if face <= 2 else face
    return damage

def start(p):
    return 0

def step(p, _):
    return done(damage = sum([attack() for _ in range(p.attacks)]))
