// showdown: potato
//
// Each round, read the scores and print how many orcs to remove. Each one costs `cost` potatoes.
// This process plays many games: round 1 starts a new one.
// Standard output is for that number alone. To log, use console.error: the replay shows it.

declare function readline(): string | null;

function orcsToRemove(destiny: number, potatoes: number, orcs: number, cost: number): number {
  const affordable = Math.min(orcs, Math.floor(potatoes / cost));
  // Pay only when the orcs are in the lead. Can you do better?
  return orcs > Math.max(destiny, potatoes) ? affordable : 0;
}

for (let line = readline(); line !== null; line = readline()) {
  const [round, destiny, potatoes, orcs, cost] = line.split(' ').map(Number);
  console.log(String(orcsToRemove(destiny, potatoes, orcs, cost)));
}

export {};
