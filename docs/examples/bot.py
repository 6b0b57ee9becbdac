# A bot that strikes where it does most damage, or closes in. Arguments go to `anima play`.
# fmt: off
import json
import math
import sys
from subprocess import PIPE, Popen

game = Popen(["anima", "play", "--json", *sys.argv[1:]], stdin=PIPE, stdout=PIPE, text=True)

def send(line):
    print(line, file=game.stdin, flush=True)
    return json.loads(game.stdout.readline())

def xy(square):
    return ord(square[0]), int(square[1:])  # for maps of up to 26 columns

def choose(state, legal):
    if blows := [c for c in legal if c.startswith(("attack", "charge")) and c.count(" ") == 1]:
        return max(blows, key=lambda c: send(f"odds {c}")["odds"]["damage"])
    me = state["pending"]["seat"]
    foes = [xy(u["at"]) for u in state["units"] if u["at"] and u["seat"] != me]
    if foes and (walks := [c for c in legal if c.startswith("walk")]):
        return min(walks, key=lambda c: min(math.dist(xy(c[5:]), foe) for foe in foes))
    return next((c for c in ("deploy auto", "dodge", "end", "done") if c in legal), legal[0])

answer = json.loads(game.stdout.readline() or sys.exit(game.wait()))
while not answer["state"]["over"]:
    answer = send(choose(answer["state"], answer["legal"]))
print("Winning seats:", answer["state"]["winners"])
sys.exit(game.wait())
