import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  {
    files: ["**/*.js", "**/*.mjs"],
    languageOptions: {
      globals: Object.fromEntries(
        [
          "console",
          "process",
          "setTimeout",
          "gc",
          "URL",
          "document",
          "Buffer",
          "DataTransfer",
          "DragEvent",
          "File",
          "HTMLCanvasElement",
          "MutationObserver",
          "window",
          "WebAssembly",
        ].map((name) => [name, "readonly"]),
      ),
    },
  },
];
