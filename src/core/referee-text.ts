// The marks in what a CodinGame referee says.

/** Without its colours, and with names for `$0` and the like. */
export function plainText(text: string, names: readonly string[]): string {
  const entities: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"' };
  return text
    .replace(/([¤§])(?:RED|GREEN)\1/g, '')
    .replace(/&(lt|gt|amp|quot);/g, (_entity, name: string) => entities[name]!)
    .replace(/\$(\d)(?!\d)/g, (token, seat: string) => names[Number(seat)] ?? token);
}
