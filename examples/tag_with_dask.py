"""Tags many files on a Dask cluster, one CoNLL-U file for each.

    pip install 'dask[distributed]'
    python examples/tag_with_dask.py cs tagged/ texts/*.txt
    python examples/tag_with_dask.py --scheduler tcp://HOST:8786 cs tagged/ texts/*.txt

Every worker needs morphfst installed, and must see the files under the same paths. The model is sent to
each worker once.
"""

import argparse
import os

from dask.distributed import Client, LocalCluster

from taggers import Model
from taggers.formats.options import Options
from taggers.formats.running import SUFFIXES, plan, tag_files


def main() -> None:
    parser = argparse.ArgumentParser(description="Tag many files on a Dask cluster.")
    parser.add_argument("model")
    parser.add_argument("folder")
    parser.add_argument("files", nargs="+")
    parser.add_argument("--scheduler", help="its address; by default, a cluster on this machine")
    parser.add_argument("--workers", type=int, help="of a cluster on this machine")
    arguments = parser.parse_args()

    options = Options()
    os.makedirs(arguments.folder, exist_ok=True)
    inputs = [(os.path.abspath(path), os.path.basename(path)) for path in arguments.files]
    outputs = plan(inputs, os.path.abspath(arguments.folder), SUFFIXES[options.format])
    # Tagging holds Python's lock, so a worker gains nothing from more threads.
    cluster = arguments.scheduler or LocalCluster(
        n_workers=arguments.workers, threads_per_worker=1, dashboard_address=None
    )
    with Client(cluster) as client:
        model = client.scatter(Model.load(arguments.model), broadcast=True, hash=False)
        jobs = [client.submit(tag_files, model, paths, output, options) for output, paths in outputs.items()]
        client.gather(jobs)


if __name__ == "__main__":
    main()
