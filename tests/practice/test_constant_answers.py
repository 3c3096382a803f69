"""No one answer passes more than a quarter of a class: no constant, default or classmate's."""

import json
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
from practice.variants import distinct, each, variants

import artlab
from artlab.practice.answers import Numbers
from artlab.practice.kinds import ByHand, Design
from artlab.practice.marking import RIGHT


@cache
def library_defaults():
    models = [getattr(artlab, name) for name in artlab.__all__]
    settings = [model().get_params() for model in models if hasattr(model, "get_params")]
    values = [v for one in settings for v in one.values() if isinstance(v, int | float | tuple)]
    return sorted(set(np.hstack(values).tolist()))


def constants(form, random):
    """Answers that need no look at the question: a fine scan of one number, or else a sample."""
    if not isinstance(form, Numbers):
        parts = {name: constants(part, random) for name, part in form.items()}
        return [{name: random.choice(some) for name, some in parts.items()} for _ in range(10)]
    if not form.shape:
        scan = np.linspace(0, 1, 61) if form.high <= 1 else np.geomspace(1, 1000, 100)
        values = np.append(scan.round() if form.whole else scan, library_defaults())
        return values[(form.low <= values) & (values <= form.high)].tolist()
    if None in form.shape:
        shapes = [tuple(size or length for size in form.shape) for length in (2, 3)]
        return [one for shape in shapes for one in constants(replace(form, shape=shape), random)]
    shape = form.shape
    low, high = max(form.low, -4), min(form.high, 12)
    if form.whole and (high - low + 1) ** np.prod(shape) < 200:
        return list(product(range(low, high + 1), repeat=np.prod(shape)))
    sample = random.uniform(low, high, (30, *shape))
    return (sample.round() if form.whole else sample).tolist()


@each(ByHand, Design)
def test_no_answer_passes_more_than_a_quarter_of_the_variants(name):
    exercise, keys = variants(name)

    def share(answer, some):
        return np.mean([passes(json.dumps(answer), question) for question in some])

    @cache  # many students have the same numbers
    def passes(answer, question):
        return exercise.mark(json.loads(question), {"value": json.loads(answer)}) == RIGHT

    questions = [json.dumps(key) for key in keys]

    answers = [key["answer"] for key in keys[::-1]]
    if isinstance(exercise, Design):
        answers = answers[:60] + constants(exercise.form, np.random.default_rng(0))
        answers = distinct([list(a) if isinstance(a, tuple) else a for a in answers])
        # Marking every answer for everyone is slow, so only the most successful go to a next round.
        for tried, kept in (questions[:10], 20), (questions[10:50], 3):
            answers = sorted(answers, key=lambda a, tried=tried: -share(a, tried))[:kept]
    else:
        answers = [max(answers, key=answers.count)]
    for answer in answers:
        assert share(answer, questions) <= 1 / 4, answer
