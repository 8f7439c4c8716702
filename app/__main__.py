"""Start the `prml-demos` command."""

import os
import sys


def main() -> None:
    # On 16×16 matrices BLAS threads only spin, taking cores from the other workers. This has to be
    # set before NumPy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from app import cli

    sys.exit(cli.main())


if __name__ == "__main__":
    main()
