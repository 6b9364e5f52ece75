import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["**/*.ts"] })),
  {
    rules: {
      "eqeqeq": "error",
      "prefer-const": "error",
      "max-len": ["error", 110],
      // Names from users' files must stay text.
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"]
        .map((property) => ({ property }))],
    },
  },
  {
    // The page's scripts share one scope. The type check finds names that none of them defines.
    files: ["src/tool/viewer/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off" },
  },
];
