// The editor loads this in its extension host and calls `run`. The job comes from scripts/test/stages.ts.
require('tsx/cjs');
const { Mocha } = require('mocha');
const { timeout } = require('../../../.mocharc.json');
const reporter = require('../../../scripts/test/reporter.cjs');

exports.run = async () => {
  const { files, grep, output } = JSON.parse(process.env.SHOWDOWN_HOST_JOB);
  const mocha = new Mocha({
    timeout,
    grep,
    failZero: grep === undefined,
    forbidOnly: true,
    reporter,
    reporterOption: { output },
  });
  for (const file of files) mocha.addFile(file);
  const failures = await new Promise((resolve) => mocha.run(resolve));
  if (failures > 0) throw new Error('Tests failed in the extension host.');
};
