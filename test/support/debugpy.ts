import { spawnSync } from 'node:child_process';
import which from 'which';

const PYTHONS = [process.env.SHOWDOWN_PYTHON, 'python3', 'python'].flatMap((name) =>
  name ? (which.sync(name, { all: true, nothrow: true }) ?? []) : [],
);

/** A Python that can import debugpy. If none can, a name that is no program's, for `describeWithTool` to report. */
export const PYTHON_WITH_DEBUGPY =
  PYTHONS.find((python) => spawnSync(python, ['-c', 'import debugpy']).status === 0) ?? 'Python with debugpy';
