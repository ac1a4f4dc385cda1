"""Regressors, their tables, and the user's own metric."""

import json

import numpy as np
import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
import torch
from judge import run_bundle
from task_judges import run_example, save_with_card
from torch import nn

TITLES = ["rooms", "area", "age", "floor"]
METRICS = """
import numpy as np

def close(outputs, labels):
    errors = np.abs(outputs[:, 0] - labels)
    return {"within": np.mean(errors < 0.3), "mae": errors.mean(), "higher_is_better": True}

def tail(outputs, labels):
    return np.quantile(np.abs(outputs[:, 0] - labels), 0.9)

tail.higher_is_better = False

def undecided(outputs, labels):
    return {"mean": outputs.mean()}

def broken(outputs, labels):
    return {"share": 1 / 0}

def undefined(outputs, labels):
    return {"share": float("nan"), "higher_is_better": True}
"""


def regressor(outputs=1):
    torch.manual_seed(0)
    layers = (nn.Linear(4, 128), nn.ReLU(), nn.Linear(128, 128), nn.ReLU(), nn.Linear(128, outputs))
    with torch.no_grad():
        layers[-1].weight *= 10
    return nn.Sequential(*layers).requires_grad_(False)


def rows_for(model, count, seed):
    random = np.random.default_rng(seed)
    inputs = random.normal(size=(count, 4)).astype(np.float32)
    predicted = model(torch.tensor(inputs)).numpy()
    return inputs, predicted, predicted + random.normal(0, 0.2, predicted.shape)


def write_table(file, titles, rows):
    lines = [",".join(titles), *(",".join(map(repr, row)) for row in rows.tolist())]
    file.write_text("\n".join(lines))
    return file


def expected_metrics(predicted, targets):
    errors = predicted - targets
    r2 = (1 - (errors**2).mean(0) / targets.var(0)).mean()
    return {"r2": r2, "mae": np.abs(errors).mean(), "rmse": np.sqrt((errors**2).mean())}


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    folder = tmp_path_factory.mktemp("regression")
    save_with_card(regressor(), torch.zeros(2, 4), folder / "model.pt2")
    for seed, name in enumerate(("train", "test")):
        inputs, _, targets = rows_for(regressor(), 600, seed)
        write_table(folder / f"{name}.csv", [*TITLES, "target"], np.hstack([inputs, targets]))
    (folder / "metrics.py").write_text(METRICS)
    return folder


@pytest.mark.parametrize("ending", ["csv", "parquet", "xlsx", "npz"])
def test_a_regressor_reports_r2_from_any_table(programs, house, tmp_path, ending):
    inputs, predicted, targets = rows_for(regressor(), 600, 1)
    rows, file = np.hstack([inputs, targets]), tmp_path / f"test.{ending}"
    if ending == "csv":
        file = house / "test.csv"
    elif ending == "parquet":
        columns = dict(zip([*TITLES, "target"], rows.T.tolist(), strict=True))
        pyarrow.parquet.write_table(pyarrow.table(columns), file)
    elif ending == "xlsx":
        workbook = openpyxl.Workbook()
        for row in (["Prices in spring"], [], [*TITLES, "Target"], *rows.tolist()):
            workbook.active.append(row)
        workbook.save(file)
    else:
        np.savez(file, input=inputs, label=targets[:, 0])
    metrics = programs.succeed("evaluate", house / "model.pt2", "--evaluation", file)["metrics"]
    for name, value in expected_metrics(predicted, targets).items():
        assert metrics[name] == pytest.approx(value, rel=1e-5)
    if ending in ("parquet", "xlsx"):
        file.write_bytes(file.read_bytes()[:-200])
        result = programs.run("evaluate", house / "model.pt2", "--evaluation", file)
        assert result.code == 2 and f"cannot be read: {file.name}" in result.errors


def test_several_targets_show_that_the_model_is_no_classifier(programs, tmp_path):
    model = save_with_card(regressor(2), torch.zeros(2, 4), tmp_path / "model.pt2")
    inputs, predicted, targets = rows_for(regressor(2), 100, 0)
    table = write_table(tmp_path / "t.csv", [*TITLES, "u", "v"], np.hstack([inputs, targets]))
    np.savez(tmp_path / "labelled.npz", input=inputs, label=targets)
    np.save(tmp_path / "bare.npy", rows_for(regressor(2), 100, 1)[0])
    r2 = expected_metrics(predicted, targets)["r2"]
    result = programs.succeed("evaluate", model, "--evaluation", table, "--label-column", "u,v")
    assert result["metrics"]["r2"] == pytest.approx(r2)
    samples = ("--calibration", tmp_path / "bare.npy", "--evaluation", tmp_path / "labelled.npz")
    report = programs.succeed("compress", model, *samples, "-o", tmp_path / "bundle")
    assert report["quality"]["measure"] == "r2"
    assert report["evaluation"]["float_metrics"]["r2"] == pytest.approx(r2)


def test_the_interval_of_r2_is_paired_and_the_example_reads_a_table(programs, house, tmp_path):
    samples = ("--calibration", house / "train.csv", "--evaluation", house / "test.csv")
    bundle = tmp_path / "bundle"
    report = programs.succeed("compress", house / "model.pt2", *samples, "-o", bundle)
    metrics = report["evaluation"]["metrics"]
    inputs, predicted, targets = rows_for(regressor(), 600, 1)
    given = run_bundle(bundle, [inputs])[0]
    random, changes = np.random.default_rng(0), []
    for drawn in random.integers(600, size=(1000, 600)):
        before, after = (
            expected_metrics(p[drawn], targets[drawn])["r2"] for p in (predicted, given)
        )
        changes.append(after - before)
    assert np.ptp(metrics["r2_change_interval"]) == pytest.approx(3.92 * np.std(changes), rel=0.25)

    shuffled = write_table(tmp_path / "new.csv", TITLES[::-1], inputs[:3, ::-1])
    printed = [float(line.split()[-1]) for line in run_example(bundle, shuffled).splitlines()]
    assert printed == pytest.approx(given[:3, 0], abs=0.02)


def test_flags_are_not_taken_for_targets(programs, house, tmp_path):
    inputs, predicted, _ = rows_for(regressor(), 50, 0)
    flags = np.hstack([inputs, predicted > np.median(predicted)])
    evaluate = ("evaluate", house / "model.pt2", "--evaluation")
    result = programs.run(*evaluate, write_table(tmp_path / "t.csv", [*TITLES, "label"], flags))
    assert result.json["metrics"] == {} and "all 0 or 1" in result.errors


def test_the_users_metric_comes_first_and_is_kept_in_the_report(programs, house, tmp_path):
    _, predicted, targets = rows_for(regressor(), 600, 1)
    arguments = ("--calibration", house / "train.csv", "--evaluation", house / "test.csv")
    metric, bundle = f"{house}/metrics.py:close", tmp_path / "bundle"
    report = programs.succeed(
        "compress", house / "model.pt2", *arguments, "--metric", metric, "-o", bundle
    )
    before, after = (report["evaluation"][key] for key in ("float_metrics", "metrics"))
    assert before["within"] == pytest.approx(np.mean(np.abs(predicted - targets) < 0.3))
    assert before["r2"] == pytest.approx(expected_metrics(predicted, targets)["r2"])
    assert report["quality"]["measure"] == "within"
    assert report["quality"]["loss"] == pytest.approx(100 * (before["within"] - after["within"]))
    assert 0 < np.ptp(after["within_change_interval"]) < np.ptp(after["within_interval"])
    assert programs.succeed("verify", bundle)["quality"] == report["quality"]
    assert not any(b"metrics.py" in file.read_bytes() for file in bundle.iterdir())


def test_a_search_keeps_a_budget_in_the_users_metric(programs, house, tmp_path):
    arguments = ("--calibration", house / "train.csv", "--evaluation", house / "test.csv")
    arguments += ("--metric", f"{house}/metrics.py:tail", "--max-drop", "3")
    programs.succeed("search", house / "model.pt2", *arguments, "-o", tmp_path / "bundle")
    assert json.loads((tmp_path / "bundle/report.json").read_text())["quality"]["measure"] == "tail"
    inputs, predicted, targets = rows_for(regressor(), 20_000, 2)
    given = run_bundle(tmp_path / "bundle", [inputs])[0]
    before, after = (np.quantile(np.abs(p - targets), 0.9) for p in (predicted, given))
    assert after / before < 1.06


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        ("broken", "metrics.py, line 17: ZeroDivisionError"),
        ("undecided", "does not say whether higher is better"),
        ("undefined", "returned nan as share"),
        ("absent", "metrics.py has no function absent"),
    ],
)
def test_a_faulty_metric_is_named_before_any_work(programs, house, tmp_path, function, cause):
    arguments = ("--calibration", house / "train.csv", "--metric", f"{house}/metrics.py:{function}")
    result = programs.run("compress", house / "model.pt2", *arguments, "-o", tmp_path / "bundle")
    assert result.code == 2 and cause in result.errors and "Calibrating" not in result.errors


def test_a_metric_that_a_recipe_names_needs_consent(programs, house, tmp_path):
    (tmp_path / "code.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\n{METRICS}")
    recipe = json.dumps({"data": {"metric": f"{tmp_path}/code.py:close"}})
    evaluate = ("evaluate", house / "model.pt2", "--evaluation", house / "test.csv")
    result = programs.run(*evaluate, "--recipe", recipe)
    assert result.code == 2 and "--trust-code" in result.errors
    assert "r2" in programs.succeed(*evaluate, "--recipe", recipe, "--metric", "none")["metrics"]
    assert not (tmp_path / "ran").exists()
    assert "within" in programs.succeed(*evaluate, "--recipe", recipe, "--trust-code")["metrics"]
