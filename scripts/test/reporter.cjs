// Mocha's usual output, plus a file of counts. The file is written last, so it also proves that the run ended.
const { writeFileSync } = require('node:fs');
const { reporters } = require('mocha');

module.exports = class extends reporters.Spec {
  constructor(runner, options) {
    super(runner, options);
    const titles = [];
    runner.on('fail', (test) => titles.push(test.fullTitle()));
    const lacking = [];
    runner.on('pending', (test) => test.title.startsWith('needs ') && lacking.push(test.fullTitle()));
    runner.once('end', () => {
      const { passes, failures, pending } = runner.stats;
      const tally = { passed: passes, failed: failures, skipped: pending, failures: titles, lacking };
      writeFileSync(options.reporterOption.output, JSON.stringify(tally));
    });
  }
};
