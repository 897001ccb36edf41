// Writes a TypeScript declaration beside each JSON Schema in a folder.
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compileFromFile } from "json-schema-to-typescript";

const folder = process.argv[2];
for (const schema of readdirSync(folder).filter((name) => name.endsWith(".schema.json"))) {
  const bannerComment = `// Generated from ${schema} by ./dev generate.`;
  const types = await compileFromFile(join(folder, schema), { bannerComment, additionalProperties: false });
  writeFileSync(join(folder, schema.replace(".schema.json", ".d.ts")), types);
}
