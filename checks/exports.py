"""Reads what exports.js wrote, as a user of each tool would."""

import json
import sys
from pathlib import Path

import arviz as az
import numpy as np
import pandas as pd
import pyarrow.csv
import pyarrow.parquet
import xarray as xr
from numpy.testing import assert_allclose, assert_array_equal

work = Path(sys.argv[1])
worst = {"mean": 0.0, "R-hat": 0.0, "resampled mean, in standard errors": 0.0}


def require(what, error, tolerance):
    assert error <= tolerance, f"{name}: {what} is off by {error}"
    worst[what] = max(worst[what], error)


for name in json.loads((work / "runs.json").read_text()):
    manifest = json.loads((work / name / "run.json").read_text())
    estimates = json.loads((work / name / "result.json").read_text())["estimates"]
    stored, observables = manifest["stored"], manifest["observables"]
    shape = (stored["chains"], stored["draws"])
    raw = np.fromfile(work / name / "draws.f64", "<f8").reshape(*shape[::-1], -1).T

    tree = az.from_netcdf(work / f"{name}.nc")
    assert len(az.summary(tree)) == len(observables)
    for engine in ["h5netcdf", "netcdf4"]:
        assert dict(xr.open_datatree(work / f"{name}.nc", engine=engine)["posterior"].sizes) == dict(zip(["chain", "draw"], shape))
    parquet = pyarrow.parquet.read_table(work / f"{name}.parquet").to_pandas()
    equalised = pyarrow.parquet.read_table(work / f"{name}-resampled.parquet").to_pandas()
    assert_array_equal(pyarrow.csv.read_csv(work / f"{name}.csv").to_pandas(), parquet)
    assert_array_equal(pd.read_csv(work / f"{name}.csv", float_precision="round_trip"), parquet)
    assert_array_equal(parquet[["chain", "draw"]].T, np.indices(shape).reshape(2, -1))
    assert ("log_weight" in parquet) == stored["weighted"] == name.startswith(("weight", "long"))
    assert "log_weight" not in equalised

    as_drawn = tree["weighted_draws" if stored["weighted"] else "posterior"]
    weights = None
    if stored["weighted"]:
        assert_array_equal(as_drawn["log_weight"], raw[0])
        weights = np.exp(parquet.log_weight - parquet.log_weight.max())
    rhats = az.rhat(as_drawn.to_dataset()[list(tree["posterior"].data_vars)])
    columns = parquet.columns[-len(observables) :]
    for place, (observable, column, variable) in enumerate(zip(observables, columns, tree["posterior"].data_vars)):
        ours = estimates[observable]
        assert_array_equal(as_drawn[variable], raw[1 + place])
        assert_array_equal(equalised[column], tree["posterior"][variable].values.ravel())
        require("mean", abs(np.average(parquet[column], weights=weights) - ours["mean"]), 1e-10)
        shift = abs(float(tree["posterior"][variable].mean()) - ours["mean"])
        require("resampled mean, in standard errors", shift / ours["mcse"], 0.5)
        if stored["draws"] < 2048:
            require("R-hat", abs(float(rhats[variable]) - ours["rhat"]), 1e-6)

table = pyarrow.parquet.read_table(work / "study.parquet").to_pandas()
text = pd.read_csv(work / "study" / "table.csv")
assert list(table.columns) == list(text.columns)
assert set(table.label) == {"=1+1"} and set(text.label) == {"'=1+1"}
assert set(table.status) == {"done", "failed"}
assert_allclose(table.value, text.value, rtol=1e-12)

print(f"ArviZ {az.__version__} and pyarrow {pyarrow.__version__} agree with us. The largest differences:")
for what, error in worst.items():
    print(f"  {what}: {error:.2g}")
