"""Made-up messages. Each ends in a run of words that no other has, by which a whole message can be recognised."""

from random import Random

from tests.reading import forms

WORDS = {
    "spam": ["free", "prize", "win", "cash", "claim", "<img src=x onerror=alert(1)>"],
    "ham": ["lunch", "home", "mum", "sorry", "later", "love"],
    "work": ["meeting", "agenda", "budget", "slides", "client", "draft"],
}
COMMON = ["you", "the", "to", "call", "now", "for", "today", "a", "is", "and"]
ENDING = "and so goodbye from number"


def messages_csv(rows=160, classes=2, is_mixed=False):
    random, names, table = Random(0), list(WORDS)[:classes], []
    for row in range(rows):
        label = random.choice(names)
        words = random.choices(WORDS[label], k=2) + random.choices(WORDS[random.choice(names)], k=1)
        words += random.choices(COMMON, k=5)
        random.shuffle(words)
        text = "" if is_mixed and row % 20 == 0 else f"{' '.join(words).capitalize()}, {ENDING} x{row}."
        others = [random.randrange(12) + 4 * names.index(label), random.choice(["phone", "web"])]
        table.append([text, *others * is_mixed, label])
    return forms.delimited([["message", *["hour", "via"] * is_mixed, "label"], *table])
