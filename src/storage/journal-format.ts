/** A journal's first line has it. */
export const JOURNAL_FORMAT = 'showdown-journal';
