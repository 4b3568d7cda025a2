// The entry point of dist/minifier.js.
import { minify_sync } from 'terser';

/** With `keepsNames`, classes and functions keep theirs. What terser cannot parse is left as it is. */
export function minified(code: string, keepsNames: boolean): string {
  // Only a module may have an `await` outside any function. The names at the top stay, as scripts may share them.
  for (const module of [false, true]) {
    try {
      const names = { keep_classnames: keepsNames, keep_fnames: keepsNames };
      const format = { comments: false, max_line_len: 2000 };
      return minify_sync(code, {
        ...names,
        format,
        parse: { bare_returns: !module },
        ...(module && { module }),
      }).code!;
    } catch {
      continue;
    }
  }
  return code;
}
