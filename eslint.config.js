import js from "@eslint/js";
import typescript from "typescript-eslint";

/** A folder may import only from those after it. */
const layers = ["cli", "playground", "report", "verify", "suggest", "check", "rules", "semantics", "ir", "smt"];

const layerRules = layers.slice(1).map((layer, index) => ({
  files: [`src/${layer}/**`],
  rules: {
    "no-restricted-imports": [
      "error",
      {
        patterns: [
          {
            regex: `^(\\.\\./)+(${layers.slice(0, index + 1).join("|")})/`,
            message: `Imports point one way: ${layers.join(" > ")}.`,
          },
        ],
      },
    ],
  },
}));

export default typescript.config(
  { ignores: ["dist", "coverage"] },
  js.configs.recommended,
  typescript.configs.recommended,
  { rules: { "no-undef": "off", "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }] } },
  {
    files: ["src/**"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  layerRules,
);
