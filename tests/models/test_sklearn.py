"""What every public model promises: scikit-learn's protocol, and clear errors."""

import inspect
import pickle
import pkgutil
import re

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.metrics.cluster import contingency_matrix
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Binarizer, MinMaxScaler, StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import artlab
from artlab.data import bundled
from artlab.models._base.validation import check_data

BINARY = ["ART1", "HammingART", "HammingNetwork"]
UNIT = ["FuzzyART", "FuzzyARTMAP"]
REAL = ["CompetitiveLayer", "SOM", "NeuralGas", "GrowingNeuralGas", "LVQ", "GrowingLVQ"]
REAL += ["GLVQ", "GMLVQ", "SOMClassifier"]
every_model = pytest.mark.parametrize("name", BINARY + UNIT + REAL)

X, y = bundled.iris()
X, y = X[::3], y[::3]
BITS = np.hstack([X > -0.5, X > 0.5]).astype(int)


def make(name):
    """The model with its defaults, but for a seed and, to keep the checks quick, few passes."""
    model = getattr(artlab, name)()
    quick = {"random_state": 0, "n_epochs": 10, "max_iter": 10}
    return model.set_params(**{k: v for k, v in quick.items() if k in model.get_params()})


def state(model):
    return pickle.dumps({k: v for k, v in vars(model).items() if isinstance(v, np.ndarray)})


@pytest.mark.parametrize("name", REAL)
def test_real_valued_models_pass_every_check(name):
    check_estimator(make(name), on_skip=None)


@pytest.mark.parametrize("missing", ["refuse", "skip"])
def test_the_batch_map_passes_every_check(missing):
    check_estimator(make("SOM").set_params(method="batch", missing=missing), on_skip=None)


def refused_its_input(error):
    while error is not None:
        if isinstance(error, ValueError) and "takes" in str(error):
            return True
        error = error.__cause__ or error.__context__
    return False


@pytest.mark.parametrize("name", BINARY + UNIT)
def test_limited_models_fail_only_the_checks_whose_data_they_refuse(name):
    results = check_estimator(make(name), on_fail=None, on_skip=None)
    failed = [r for r in results if r["status"] == "failed"]
    assert [r["check_name"] for r in failed if not refused_its_input(r["exception"])] == []


@pytest.mark.parametrize("name", BINARY + UNIT)
def test_limited_models_pass_those_checks_too_once_the_data_are_in_range(name, monkeypatch):
    def squashed(model, X, reset):
        return expit(check_data(model, X, reset=reset).astype(float))

    def binarised(model, X, reset, bipolar=False):
        return check_data(model, X, reset=reset) > 0.5

    monkeypatch.setattr("artlab.models._base.fuzzy.check_data", squashed)
    for module in ("art1", "_base.hamming"):
        monkeypatch.setattr(f"artlab.models.{module}.check_binary", binarised)
    negatives = ["check_positive_only_tag_during_fit", "check_fit_non_negative"]
    exceptions = dict.fromkeys(negatives, "they pass above, and squashing hides their negatives")
    if name in BINARY:
        exceptions = {"check_clustering": "a bit for each feature cannot part its three clusters"}
    check_estimator(make(name), expected_failed_checks=exceptions, on_skip=None)


@every_model
def test_pipeline_and_parallel_grid_search(name, monkeypatch):
    monkeypatch.setenv("ARTLAB_NUMBA", "never")  # or the helpers would compile beside the tests
    steps = [StandardScaler()]
    steps += [Binarizer()] * (name in BINARY) + [MinMaxScaler(clip=True)] * (name in UNIT)
    pipeline = make_pipeline(*steps, make(name))
    scoring = "accuracy" if is_classifier(pipeline) else "homogeneity_score"
    grid = {"standardscaler__with_std": [True, False]}
    search = GridSearchCV(pipeline, grid, scoring=scoring, n_jobs=2, error_score="raise")
    assert search.fit(*bundled.iris(scaled=False)).best_score_ > 0.5


@every_model
def test_clone_pickle_and_a_second_fit_give_the_same_model(name):
    model = make(name).fit(BITS, y)
    first, labels = state(model), model.predict(BITS)
    assert state(model) == first, "predict must not train"
    assert state(model.fit(BITS, y)) == first
    assert state(clone(model).fit(BITS, y)) == first
    assert np.array_equal(pickle.loads(pickle.dumps(model)).predict(BITS), labels)


@every_model
@pytest.mark.parametrize("kind", ["DataFrame", "list", "uint8", "bool", "float32", "Fortran"])
def test_the_container_and_type_of_the_data_change_nothing(name, kind):
    makers = {"DataFrame": pd.DataFrame, "list": np.ndarray.tolist, "Fortran": np.asfortranarray}
    data = makers[kind](BITS) if kind in makers else BITS.astype(kind)
    ours, plain = make(name).fit(data, y), make(name).fit(BITS.astype(float), y)
    assert np.array_equal(ours.predict(data), plain.predict(BITS))
    for attribute in ("weights_", "prototypes_", "templates_", "references_"):
        if hasattr(plain, attribute):
            assert np.array_equal(getattr(ours, attribute), getattr(plain, attribute))
    assert np.array_equal(data, BITS), "the input must not change"


def with_value(value):
    table = pd.DataFrame(BITS, columns=list("abcdefgh"))
    table["c"] = [value if row == 3 else bit for row, bit in enumerate(table["c"])]
    return table


@every_model
@pytest.mark.parametrize(
    "data, cause",
    [
        (with_value(np.nan), "missing value.* column 'c', row 3"),
        (with_value(pd.NA), "missing value.* column 'c', row 3"),
        (with_value(np.inf), "infinite value in column 'c', row 3"),
        (with_value("n/a"), "text in column 'c', such as 'n/a'"),
        (with_value(0).iloc[:0], "0 sample"),
    ],
    ids=["nan", "NA", "inf", "text", "empty"],
)
def test_bad_data_is_named_and_changes_nothing(name, data, cause):
    model = make(name).fit(with_value(0), y)
    before = state(model)
    for method in ("fit", "partial_fit", "predict"):
        if hasattr(model, method):
            with pytest.raises(ValueError, match=cause):
                getattr(model, method)(*[data, y[: len(data)]][: 1 if method == "predict" else 2])
    assert state(model) == before
    assert len(model.predict(with_value(0))) == len(BITS)


@every_model
def test_an_untrained_model_and_the_wrong_width_are_explained(name):
    model = make(name)
    with pytest.raises(ValueError, match="missing value"):
        model.fit([[0, np.nan], [1, 1]], [0, 1])
    with pytest.raises(NotFittedError, match="call fit"):
        model.predict(BITS)
    with pytest.raises(ValueError, match="3 features.*expecting 8"):
        model.fit(BITS, y).predict(BITS[:, :3])


@pytest.mark.parametrize(
    "data, cause",
    [("wines.csv", "read_table"), (["0110", "1001"], "from_text"), ([[0, 1], [1]], "row 1 has 1")],
)
def test_what_is_not_a_table_is_explained(data, cause):
    with pytest.raises(ValueError, match=cause):
        make("ART1").fit(data)


@pytest.mark.parametrize("name", BINARY)
def test_binary_networks_never_binarise_in_silence(name):
    with pytest.raises(ValueError, match="column 'c' holds 4 in row 3.*Binarise"):
        make(name).fit(with_value(4))


@every_model
def test_the_docstring_gives_the_rule_and_names_its_function(name):
    text = getattr(artlab, name).__doc__.partition("Parameters\n")[0]
    functions = re.findall(r"`(artlab\.models\.[\w.]+)`", text)
    assert "``" in text and functions
    assert all(inspect.isfunction(pkgutil.resolve_name(function)) for function in functions)


@pytest.mark.parametrize("name", BINARY + UNIT)
@pytest.mark.parametrize("load", [bundled.iris, bundled.wine, bundled.digits])
def test_limited_models_find_nearly_pure_categories_by_default(name, load):
    data, classes = load()
    data = MinMaxScaler().fit_transform(data)
    if name in BINARY:
        bands = [data > 2 / 3, (data > 1 / 3) & (data <= 2 / 3), data <= 1 / 3]
        data = data > 0.5 if load is bundled.digits else np.hstack(bands)
    model = make(name)
    train = model.partial_fit if "Hamming" in name else model.fit  # their fit stores every row
    labels = train(data, classes).predict(data)
    assert contingency_matrix(classes, labels).max(axis=0).sum() > 0.8 * len(data)
    assert len(set(labels)) < 0.8 * len(data)
