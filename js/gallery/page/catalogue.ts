import type { Scene } from "../stage/scene.ts";

const ORDER = ["wrecking-ball", "bowling", "free-kick", "car", "boats", "gyroscope", "ragdolls", "ten-thousand"];

// What runs and what is shown come from the same file.
const scenes = import.meta.glob<Scene>("../scenes/*.ts", { eager: true, import: "default" });
const sources = import.meta.glob<string>("../scenes/*.ts", { eager: true, import: "default", query: "?raw" });

export interface Entry {
  name: string;
  scene: Scene;
  source: string;
}

export const CATALOGUE: Entry[] = ORDER.map((name) => {
  const path = `../scenes/${name}.ts`;
  const [scene, source] = [scenes[path], sources[path]];
  if (scene === undefined || source === undefined) throw new Error(`there is no ${path}`);
  return { name, scene, source };
});
